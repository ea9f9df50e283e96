MATCH (root:Citeloom)
CREATE (root)-[:HOLDS]->(:Upload {id: $id, uploadedAt: timestamp()})
