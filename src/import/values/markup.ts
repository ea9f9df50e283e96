import { decodeHTMLStrict } from 'entities';

const INLINE =
  'a|b|i|u|em|strong|sub|sup|inf|sc|scp|tt|ovl|span|font|small|italic|bold|underline|monospace|roman|xref|' +
  'ext-link|uri|inline-formula|tex-math|alternatives|named-content|styled-content|math|semantics|annotation|' +
  'm(?:i|n|o|row|sub|sup|subsup|frac|sqrt|root|text|space|style|over|under|underover|fenced|table|tr|td)';
const BLOCK = 'p|br|div|h[1-6]|ul|ol|li|sec|title|abstract|label|list|list-item|disp-formula';
// An attribute needs its "=", so that "a <b and c> d" is no tag.
const ATTRIBUTES = String.raw`(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*`;
const TAG = new RegExp(
  String.raw`</?(?:(?:\w+:)?(?:(${BLOCK})|${INLINE})|(?:jats|mml):[\w-]+)${ATTRIBUTES}\s*/?>`,
  'gi',
);

const withoutTags = (text: string) => text.replace(TAG, (_tag, block?: string) => (block ? ' ' : ''));

/** A title or an abstract without its HTML, JATS or MathML. Only known tags go, so "a < b" stays. */
export function plainText(html: string): string {
  let text = withoutTags(html);
  // Publishers often escape their markup, or escape twice.
  for (let pass = 0; pass < 2 && text.includes('&'); pass++) text = withoutTags(decodeHTMLStrict(text));
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}
