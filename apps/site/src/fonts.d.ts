/** Bun imports a font as its path. */
declare module '*.woff2' {
  const path: string;
  export default path;
}
