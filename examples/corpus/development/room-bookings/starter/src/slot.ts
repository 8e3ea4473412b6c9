/** Minutes since midnight. The start is included and the end is not, and start < end. */
export interface Slot {
  start: number;
  end: number;
}
