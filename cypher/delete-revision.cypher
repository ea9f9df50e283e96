CALL () {
  MATCH (c:Community {revision: $revision}) WHERE c.key IS NOT NULL
  DETACH DELETE c
}
MATCH (:Citeloom)-[:HOLDS]->(n:Network {revision: $revision})
DETACH DELETE n
