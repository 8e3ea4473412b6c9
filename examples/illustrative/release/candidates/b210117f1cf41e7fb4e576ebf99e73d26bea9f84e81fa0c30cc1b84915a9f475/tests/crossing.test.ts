import { nextState, Signal, State } from "./crossing";

const { CarsGo, CarsSlow, Walk, Flashing, OutOfOrder } = State;
const all = [CarsGo, CarsSlow, Walk, Flashing, OutOfOrder];
const after = (event: Signal) => all.map((state) => nextState(state, event));

test("button", () => expect(after(Signal.Button)).toEqual([CarsSlow, CarsSlow, Walk, Flashing, OutOfOrder]));
test("timer", () => expect(after(Signal.Timer)).toEqual([CarsGo, Walk, Flashing, CarsGo, OutOfOrder]));
test("fault", () => expect(after(Signal.Fault)).toEqual(all.map(() => OutOfOrder)));
test("reset", () => expect(after(Signal.Reset)).toEqual([CarsGo, CarsSlow, Walk, Flashing, CarsGo]));
