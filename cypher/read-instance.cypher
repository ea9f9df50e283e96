MATCH (root:Citeloom)
RETURN root.instance AS value
