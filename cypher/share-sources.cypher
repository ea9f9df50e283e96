MATCH (root:Citeloom)-[:HOLDS]->(:Network {revision: $from})-[:READ]->(s:Source)
MATCH (root)-[:HOLDS]->(n:Network {revision: $to})
CREATE (n)-[:READ]->(s)
