UNWIND $rows AS row
MATCH (citing) WHERE elementId(citing) = row[0]
UNWIND row[1] AS id
MATCH (cited) WHERE elementId(cited) = id
CREATE (citing)-[:CITES]->(cited)
