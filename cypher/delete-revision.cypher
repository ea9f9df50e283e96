CALL () {
  MATCH (c:Community {revision: $revision}) WHERE c.key IS NOT NULL
  DETACH DELETE c
}
MATCH (:Citeloom)-[:HOLDS]->(n:Network {revision: $revision})
CALL (n) {
  MATCH (n)-[:READ]->(s:Source) WHERE COUNT { ()-[:READ]->(s) } = 1
  DETACH DELETE s
}
DETACH DELETE n
