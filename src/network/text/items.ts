/** The items of a value such as "France; Peru". */
export function splitItems(text: string): string[] {
  return text.split(';').flatMap((item) => item.trim() || []);
}
