export type Expr =
  | { kind: "num"; value: number }
  | { kind: "var"; name: string }
  | { kind: "add"; left: Expr; right: Expr }
  | { kind: "mul"; left: Expr; right: Expr };

export function evaluate(e: Expr, env: Map<string, number>): number {
  throw new Error("TODO");
}

export function simplify(e: Expr): Expr {
  throw new Error("TODO");
}
