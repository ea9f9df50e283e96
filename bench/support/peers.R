# Usage: Rscript peers.R FOLDER   Times igraph on the tables that peers.bench.ts wrote, and prints JSON.
suppressMessages(library(igraph))
table <- function(name) read.csv(file.path(commandArgs(TRUE), paste0(name, ".csv")))
papers <- table("papers")
graph <- graph_from_edgelist(as.matrix(table("links")) + 1)
graph <- add_vertices(graph, nrow(papers) - vcount(graph))
undirected <- as.undirected(graph, mode = "collapse")

timed <- function(work, repeats = 1) {
  cpu <- system.time(for (run in seq_len(repeats)) value <- work())
  list(value = value, cpu = (cpu[["user.self"]] + cpu[["sys.self"]]) / repeats)
}

set.seed(1)
results <- list(
  pageRank = timed(function() page_rank(graph, damping = 0.85)$vector, 5),
  louvain = timed(function() max(replicate(5, modularity(cluster_louvain(undirected))))),
  coCitation = timed(function() cocitation(graph, which(papers$coCited == 1)))
)
# Each paper's counts as one sum, in which the other paper's number matters.
results$coCitation$value <- as.vector(results$coCitation$value %*% seq_len(nrow(papers)))
cat(jsonlite::toJSON(results, auto_unbox = TRUE, digits = NA))
