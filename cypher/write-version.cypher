MERGE (root:Citeloom {id: 'root'})
SET root.version = $version
