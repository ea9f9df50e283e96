MATCH (:CiteloomJob {id: $id})-[:MADE]->(a:Attachment {key: $key})
RETURN a.bytes AS value
