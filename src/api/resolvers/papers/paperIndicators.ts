import { Args, Ctx, Float, Resolver, Root } from 'type-graphql';
import { disruptionIndices } from '../../../network/disruption';
import type { PaperIndicator } from '../../../network/paperColumns';
import { yearlyCitations } from '../../../network/yearlyCitations';
import type { Context } from '../../context';
import { columnOf, inBatch } from '../../derived';
import type { PaperNode } from '../../loaders';
import { relatedPage } from '../../pages';
import { PageArgs } from '../../types/connections';
import { computed, computedOptional } from '../../types/decorators';
import { RelatedPaperConnection, YearlyCitations } from '../../types/indicators';
import { Paper } from '../../types/paper';

const orNull = (value: number) => (Number.isNaN(value) ? null : value);

async function valueOf({ networks }: Context, paper: PaperNode, indicator: PaperIndicator) {
  return orNull((await columnOf(await networks.load(paper.network), indicator))[paper.position]);
}

@Resolver(() => Paper)
export class PaperIndicatorsResolver {
  @computed(
    () => [YearlyCitations],
    "Every year from its own to the network's last, adding up to citationCount. A citation counts in the later year of its two papers, and one from an undated paper in the last. Empty for an undated paper, and where histories are.",
  )
  async citationsByYear(@Root() paper: PaperNode, @Ctx() { networks }: Context) {
    const { network } = await networks.load(paper.network);
    return yearlyCitations(network, paper.position).map((count, age) => ({ year: paper.year! + age, count }));
  }

  @computedOptional(
    () => Float,
    "The normalised citation score (Waltman et al. 2011): citationCount over the mean of this network's papers of the same year and community, so 1 is average. Null if it is undated or none of those is cited.",
  )
  normalisedCitations(@Root() paper: PaperNode, @Ctx() context: Context) {
    return valueOf(context, paper, 'NORMALISED_CITATIONS');
  }

  @computedOptional(
    () => Float,
    "From 0 to 100: the share of this network's papers of the same year and community that are cited less, with ties and itself counting half (Hazen 1914). Null if it is undated.",
  )
  citationPercentile(@Root() paper: PaperNode, @Ctx() context: Context) {
    return valueOf(context, paper, 'CITATION_PERCENTILE');
  }

  @computed(
    () => Float,
    'PageRank (Brin and Page 1998) with damping 0.85, flowing from citing to cited. Papers that cite nothing spread their score evenly, and all scores add up to 1.',
  )
  pageRank(@Root() paper: PaperNode, @Ctx() context: Context) {
    return valueOf(context, paper, 'PAGE_RANK');
  }

  @computedOptional(
    () => Float,
    'The CD index (Funk and Owen-Smith 2017; Wu, Wang and Evans 2019), from -1 (consolidating) to 1 (disruptive): (i - j) / (i + j + k), where i papers cite it and none of its references, j cite both, and k later ones cite only its references. Null if it has no date or no references in this network, or all three are 0.',
  )
  async disruptionIndex(@Root() paper: PaperNode, @Ctx() { networks }: Context) {
    // A few papers need not wait for the whole column, which is the slowest.
    return orNull(await inBatch(await networks.load(paper.network), disruptionIndices, paper.position));
  }

  @computedOptional(
    () => Float,
    'The sleeping-beauty coefficient B (Ke et al. 2015): how far its yearly citations stayed below the line from its own year to its first peak. High means long unnoticed, then much cited. Undated citations are left out. Null where citationsByYear is empty.',
  )
  beautyCoefficient(@Root() paper: PaperNode, @Ctx() context: Context) {
    return valueOf(context, paper, 'BEAUTY_COEFFICIENT');
  }

  @computed(
    () => RelatedPaperConnection,
    'Co-citation (Small 1973): the papers cited together with it, most often first, then oldest first.',
  )
  coCited(@Root() paper: PaperNode, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return relatedPage(context, paper, 'coCited', page);
  }

  @computed(
    () => RelatedPaperConnection,
    'Bibliographic coupling (Kessler 1963): the papers that cite the same papers of this network, most shared references first, then oldest first.',
  )
  coupled(@Root() paper: PaperNode, @Args(() => PageArgs) page: PageArgs, @Ctx() context: Context) {
    return relatedPage(context, paper, 'coupled', page);
  }
}
