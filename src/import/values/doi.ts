/** The bare, lower-case DOI in a text such as https://doi.org/10.1000/ABC, if there is one. */
export function doiIn(text: string): string | undefined {
  return /(?<![\d.])10\.\d{4,9}\/\S+/.exec(text)?.[0].toLowerCase();
}
