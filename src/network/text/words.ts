import { eng } from 'stopword';
import { noun, verb } from 'wink-lemmatizer';

const STOP_WORDS = new Set(eng);

const NOTICE = String.raw`(?:(?:copyright\s*)?(?:©|\(c\)\s*(?:19|20)\d\d)|copyright,?\s*(?:19|20)\d\d)`;
/** Ends at the first full stop that isn't inside an abbreviation such as B.V. */
const LEADING_NOTICE = new RegExp(String.raw`^\s*${NOTICE}.{0,150}?\.(?!\w\.)`, 'is');
const TRAILING_NOTICE = new RegExp(String.raw`(?!^)${NOTICE}.{0,400}$|all rights reserved`, 'gis');

/** A dollar sign before a digit is a price, and closes no formula. */
const TEX_FORMULA = /\$\$?[^$]{1,300}\$\$?(?!\d)|\\\(.{1,300}?\\\)|\\\[.{1,300}?\\\]/gs;
const TEX_COMMAND = /\\(?:begin|end|cite|ref|label)\{[^}]{0,100}\}|\\[a-z]+/g;
const ACCENT_OR_BRACE = /\\['"`^~]|[{}]|[\u0300-\u036f]/g;

/** The runs of letters and digits in an abstract, lower-cased, without accents, TeX or copyright lines. */
export function tokensOf(abstract: string): string[] {
  const prose = abstract
    .replace(LEADING_NOTICE, '')
    .replace(TRAILING_NOTICE, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replace(TEX_FORMULA, ' ')
    .replace(TEX_COMMAND, ' ')
    .replace(ACCENT_OR_BRACE, '');
  return prose.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
}

/** The word that a token counts as, or null for a stop word, a number or a lone letter. */
export function lemmaOf(token: string): string | null {
  if (token.length < 2 || !/\p{L}/u.test(token) || STOP_WORDS.has(token)) return null;
  // Parts of speech are unknown, so both rules apply: "findings", "finding" and "finds" all count as "find".
  const lemma = verb(noun(token));
  return STOP_WORDS.has(lemma) ? null : lemma;
}
