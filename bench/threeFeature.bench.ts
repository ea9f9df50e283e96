// CPU time on hep-th, on one thread and without reading the files, beside igraph's exact path histogram.
import assert from 'node:assert/strict';
import { fitModel } from '../dist/models/threeFeature/fitModel';
import { pathLengths } from '../dist/network/distributions/pathLengths';
import { inlineWork } from '../test/support/inlineWork';
import { everyPaper, hepTh } from '../test/unit/threeFeature/networks';
import { compare, rscript, timed } from './support/measure';

const IGRAPH = `
  source("scripts/common.R")
  hepth <- read_hepth()
  g <- igraph::simplify(igraph::graph_from_data_frame(hepth$links, FALSE, hepth$papers["id"]))
  start <- cpu()
  pairs <- igraph::distance_table(g, directed = FALSE)$res
  cat(jsonlite::toJSON(list(cpu = cpu() - start, pairs = pairs), auto_unbox = TRUE, digits = NA))`;

async function main() {
  const igraph = JSON.parse(rscript('-e', IGRAPH));
  const besideIgraph = (what, { cpu }, target) =>
    compare(what, { ours: cpu, peer: igraph.cpu, unit: 'CPU s', target });
  const network = hepTh();

  const paths = await timed(() => pathLengths(network.references, Math.random));
  assert.deepEqual(paths.value.histogram.counts, igraph.pairs);
  besideIgraph('exact path histogram', paths, 10);
  for (const [method, target] of Object.entries({ LIKELIHOOD: 1, ANNEALING: 0.5 })) {
    const fit = await timed(() => fitModel(network, everyPaper(network), { seed: 1, method }, inlineWork));
    besideIgraph(`whole fit by ${method.toLowerCase()}`, fit, target);
  }
}

main();
