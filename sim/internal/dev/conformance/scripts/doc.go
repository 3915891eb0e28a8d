// Package scripts holds the cluster's actors to the real kube-controller-manager and kube-scheduler.
//
// Each testdata/TOPIC.scripts file has scripts, and TOPIC.real what the real programs made of
// them. A script starts at "=== NAME", has a namespace of its own, written $NS, and one command a line:
//
//	create KIND NAME [PATCH]        make the kind's usual object, with a strategic merge patch
//	patch KIND NAME PATCH           apply a strategic merge patch
//	status KIND NAME PATCH          the same, to the status
//	delete KIND NAME [POLICY]       Background, Foreground or Orphan
//	evict Pod NAME
//	settle [DURATION]               let at least that long pass, wait for rest, and list the objects
//
// A NAME that ends in * stands for the first object with that prefix. In a PATCH, @KIND/NAME
// is an owner reference, and @KIND/NAME! one that blocks the owner's deletion. Cluster-scoped
// objects belong to the script whose namespace starts their name. An error from the server is output.
package scripts
