MATCH (j:CiteloomJob {id: $id})-[:MADE]->(a:Attachment)
DETACH DELETE a
