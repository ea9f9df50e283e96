import { AuthorIndicatorsResolver } from './authors/authorIndicators';
import { PaperAttributesResolver } from './papers/paperAttributes';
import { PaperIndicatorsResolver } from './papers/paperIndicators';

export const INDICATOR_RESOLVERS = [
  AuthorIndicatorsResolver,
  PaperAttributesResolver,
  PaperIndicatorsResolver,
] as const;
