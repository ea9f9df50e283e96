// A revision's Network node or an Upload, with the files that nothing else holds.
MATCH (:Citeloom)-[:HOLDS]->(n) WHERE coalesce(n.revision, n.id) = $holder
CALL (n) {
  MATCH (n)-[:READ]->(s:Source) WHERE COUNT { ()-[:READ]->(s) } = 1
  DETACH DELETE s
}
DETACH DELETE n
