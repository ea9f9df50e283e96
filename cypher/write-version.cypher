MERGE (root:Citeloom {id: 'root'})
SET root.version = CASE WHEN root.version > $version THEN root.version ELSE $version END
