import { input, optional } from './decorators';
import { PartialDateScalar } from './partialDate';

@input('Picks the authors who meet every condition given.')
export class AuthorFilter {
  @optional(() => String, 'Words or word beginnings of the name, in any order, ignoring case and accents.')
  search?: string;
  @optional(() => String, "A community's name.") community?: string;
}

@input('Picks the papers that meet every condition given, and leaves their counts alone.')
export class PaperFilter {
  @optional(() => String, 'Whole words that must all be in the title or abstract, ignoring case and accents.')
  search?: string;
  @optional(
    () => PartialDateScalar,
    'Dated then or later. A paper dated by year or month counts from its last day.',
  )
  from?: number;
  @optional(() => PartialDateScalar, 'Dated then or earlier.') to?: number;
  @optional(() => String, "A community's name.") community?: string;
}
