/**
 * Whether readings, which nothing can run, are enough to reject: several, most of the replies, and over two thirds of
 * those that can be read. Two of three that accuse at random would often meet.
 */
export function isAgreed(votes: number, readings: number, replies: number): boolean {
  return votes > 1 && 2 * votes > replies && 3 * votes > 2 * readings;
}
