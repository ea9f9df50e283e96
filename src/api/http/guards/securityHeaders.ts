import type { RequestHandler } from 'express';

const CONTENT_POLICY = [
  "default-src 'self'",
  // The plots and GraphiQL's editor write their own styles, and GraphiQL's style sheet embeds its fonts.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  'font-src data:',
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

export const securityHeaders: RequestHandler = (_, response, next) => {
  response.set({
    'Content-Security-Policy': CONTENT_POLICY,
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
  });
  next();
};
