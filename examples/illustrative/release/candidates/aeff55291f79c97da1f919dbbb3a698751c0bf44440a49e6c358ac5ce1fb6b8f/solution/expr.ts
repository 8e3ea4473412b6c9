export type Expr =
  | { kind: "num"; value: number }
  | { kind: "var"; name: string }
  | { kind: "add"; left: Expr; right: Expr }
  | { kind: "mul"; left: Expr; right: Expr };

export function evaluate(e: Expr, env: Map<string, number>): number {
  switch (e.kind) {
    case "num":
      return e.value;
    case "var": {
      const value = env.get(e.name);
      if (value === undefined) throw new Error(`unknown variable ${e.name}`);
      return value;
    }
    case "add":
      return evaluate(e.left, env) + evaluate(e.right, env);
    case "mul":
      return evaluate(e.left, env) * evaluate(e.right, env);
  }
}

const is = (e: Expr, n: number) => e.kind === "num" && e.value === n;

export function simplify(e: Expr): Expr {
  switch (e.kind) {
    case "num":
    case "var":
      return e;
    case "add": {
      const left = simplify(e.left), right = simplify(e.right);
      if (is(left, 0)) return right;
      if (is(right, 0)) return left;
      return { kind: "add", left, right };
    }
    case "mul": {
      const left = simplify(e.left), right = simplify(e.right);
      if (is(left, 0) || is(right, 1)) return left;
      if (is(right, 0) || is(left, 1)) return right;
      return { kind: "mul", left, right };
    }
  }
}
