MATCH (:Citeloom)-[:HOLDS]->(n:Network {revision: $revision})
SET n += $figures
