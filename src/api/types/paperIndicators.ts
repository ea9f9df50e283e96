import type { PaperIndicator } from '../../network/papers/paperColumns';

/** Each is both a value of PaperOrder and, in camel case, a field of Paper. */
export const PAPER_INDICATORS: Record<PaperIndicator, { description: string; nullable: boolean }> = {
  NORMALISED_CITATIONS: {
    description:
      "The normalised citation score (Waltman et al. 2011): citationCount over the mean of this network's papers of the same year and community, so 1 is average. Null if it is undated or none of those is cited.",
    nullable: true,
  },
  CITATION_PERCENTILE: {
    description:
      "From 0 to 100: the share of this network's papers of the same year and community that are cited less, with ties and itself counting half (Hazen 1914). Null if it is undated.",
    nullable: true,
  },
  PAGE_RANK: {
    description:
      'PageRank (Brin and Page 1998) with damping 0.85, flowing from citing to cited. Papers that cite nothing spread their score evenly, and all scores add up to 1.',
    nullable: false,
  },
  DISRUPTION_INDEX: {
    description:
      'The CD index (Funk and Owen-Smith 2017; Wu, Wang and Evans 2019), from -1 (consolidating) to 1 (disruptive): (i - j) / (i + j + k), where i papers cite it and none of its references, j cite both, and k later ones cite only its references. Null if it has no date or no references in this network, or all three are 0.',
    nullable: true,
  },
  BEAUTY_COEFFICIENT: {
    description:
      'The sleeping-beauty coefficient B (Ke et al. 2015): how far its yearly citations stayed below the line from its own year to its first peak. High means long unnoticed, then much cited. Undated citations are left out. Null where citationsByYear is empty.',
    nullable: true,
  },
};
