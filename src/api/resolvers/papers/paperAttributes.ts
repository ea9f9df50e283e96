import { Ctx, Resolver, Root } from 'type-graphql';
import { attributesOf, countriesOf, documentTypeOf } from '../../../network/papers/paperAttributes';
import type { Context } from '../../context';
import type { PaperNode } from '../../loaders';
import { computed, computedOptional } from '../../types/decorators';
import { PaperAttribute } from '../../types/indicators';
import { Paper } from '../../types/paper';

@Resolver(() => Paper)
export class PaperAttributesResolver {
  @computed(() => [PaperAttribute], 'The further columns that were imported with it, without the empty ones.')
  async attributes(@Root() paper: PaperNode, @Ctx() { networks }: Context) {
    return attributesOf((await networks.load(paper.network)).network, paper.position);
  }

  @computedOptional(
    () => String,
    "Such as Article or Review, in the source's words: the attribute documentType or type.",
  )
  async documentType(@Root() paper: PaperNode, @Ctx() { networks }: Context) {
    return documentTypeOf((await networks.load(paper.network)).network, paper.position);
  }

  @computed(
    () => [String],
    "Its authors' countries, each once: the attribute countries or country. Empty if unknown.",
  )
  async countries(@Root() paper: PaperNode, @Ctx() { networks }: Context) {
    return countriesOf((await networks.load(paper.network)).network, paper.position);
  }
}
