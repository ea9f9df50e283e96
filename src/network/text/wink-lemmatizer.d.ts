declare module 'wink-lemmatizer' {
  export function noun(word: string): string;
  export function verb(word: string): string;
}
