declare module 'jstat' {
  export const studentt: { inv(probability: number, freedom: number): number };
}
