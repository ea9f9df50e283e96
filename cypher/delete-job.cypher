MATCH (j:CiteloomJob {id: $id})
DETACH DELETE j
