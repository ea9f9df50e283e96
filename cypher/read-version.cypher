OPTIONAL MATCH (root:Citeloom)
RETURN coalesce(root.version, 0) AS version
