import { AuthorIndicatorsResolver } from './authorIndicators';
import { PaperAttributesResolver } from './paperAttributes';
import { PaperIndicatorsResolver } from './paperIndicators';

export const INDICATOR_RESOLVERS = [
  AuthorIndicatorsResolver,
  PaperAttributesResolver,
  PaperIndicatorsResolver,
] as const;
