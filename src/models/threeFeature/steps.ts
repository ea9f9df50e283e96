export { countSimilarityBins } from './binCounts';
export { sampleCitingPapers } from './citingSample';
export { drawContentCandidates } from './contentCandidates';
export { prepareModelCorpus } from './corpus';
export { maximiseModelLikelihood } from './maximiseLikelihood';
export { measureModelNetwork } from './measures';
export { refitRedrawnReferences } from './repeatBias';
