export enum State { CarsGo, CarsSlow, Walk, Flashing, OutOfOrder }
export enum Signal { Button, Timer, Fault, Reset }

export function nextState(state: State, event: Signal): State {
  return state; // TODO
}
