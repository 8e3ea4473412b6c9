export enum State { CarsGo, CarsSlow, Walk, Flashing, OutOfOrder }
export enum Signal { Button, Timer, Fault, Reset }

export function nextState(state: State, event: Signal): State {
  if (event === Signal.Fault) return State.OutOfOrder;
  switch (state) {
    case State.CarsGo:
      return event === Signal.Button ? State.CarsSlow : state;
    case State.CarsSlow:
      return event === Signal.Timer ? State.Walk : state;
    case State.Walk:
      return event === Signal.Timer ? State.Flashing : state;
    case State.Flashing:
      return event === Signal.Timer ? State.CarsGo : state;
    case State.OutOfOrder:
      return event === Signal.Reset ? State.CarsGo : state;
  }
}
