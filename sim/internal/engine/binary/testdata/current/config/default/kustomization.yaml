namespace: widgets-system
resources: [../crd, ../rbac, ../manager, ../webhook]
