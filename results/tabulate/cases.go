package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

var cases = []struct {
	scenario string
	// plot is the one of the buggy variant that tells the most.
	plot      string
	reported  string
	simulated func(run) string
}{
	{"ovirt-status-loop", "lanes", "7 idle Machines are reconciled for ever: a round every 1.08 s, 154 ms a reconcile", ovirt},
	{"kubeletconfig-conflict", "requests", `"Applied" every 0.80 s, each followed by a conflict, and now and then by "Dropping"`, kubeletConfig},
	{"hive-duplicate-machineset", "convergence", "Two MachineSets, `-worker` and `-worker-0`, and twice the workers asked for", hiveSets},
	{"hive-nil-panic", "lanes", "Hive panics on a nil pointer while it generates MachineSets", hivePanics},
	{"cpms-failure-domains", "convergence", "Failure domains 2a, 2c, 2a, 2b. Once the set is active, two masters share 2a", failureDomains},
	{"gcp-missing-credentials", "lanes", `No worker comes up, both routers stay Pending, and "1 of 3 credentials requests are failing to sync"`, credentials},
}

func ovirt(r run) string {
	if r.storm == nil {
		return "At rest after " + r.convergedAfter() + "; only resyncs follow"
	}
	each := r.storm.Length.Seconds() / float64(r.storm.Reconciles)
	return fmt.Sprintf("%d Machines are reconciled to the end: a round every %.2f s, %.0f ms a reconcile",
		r.storm.ObjectCount, each*float64(r.storm.ObjectCount), each*1000)
}

func kubeletConfig(r run) string {
	applied := fmt.Sprintf(`"Applied" ×%d`, r.logged("Applied KubeletConfig"))
	if r.storm != nil {
		applied += fmt.Sprintf(", every %.2f s", r.storm.Length.Seconds()/float64(r.storm.Reconciles))
	}
	return fmt.Sprintf(`%s; conflicts ×%d; "Dropping" ×%d`, applied, r.Totals.Conflicts, r.logged("Dropping"))
}

func hiveSets(r run) string {
	var names []string
	for _, set := range r.objects("spoke", "MachineSet") {
		names = append(names, "`"+set.Metadata.Name+"`")
	}
	var pool struct{ Replicas int }
	must(json.Unmarshal(r.objects("hub", "MachinePool")[0].Spec, &pool))
	return fmt.Sprintf("%s; %d workers for a pool of %d", strings.Join(names, " and "), len(r.nodes("spoke", "worker")), pool.Replicas)
}

func hivePanics(r run) string {
	text := fmt.Sprintf("%d panics in %s", r.Totals.Panics, seconds(r.VirtualSeconds))
	if r.logged("nil pointer dereference") > 0 {
		text += ", on a nil pointer"
	}
	return text
}

func failureDomains(r run) string {
	var spec struct {
		Template map[string]json.RawMessage
	}
	var template struct {
		FailureDomains struct {
			AWS []struct {
				Placement struct{ AvailabilityZone string }
			}
		}
	}
	must(json.Unmarshal(r.objects("main", "ControlPlaneMachineSet")[0].Spec, &spec))
	must(json.Unmarshal(spec.Template["machines_v1beta1_machine_openshift_io"], &template))
	var domains, masters []string
	for _, domain := range template.FailureDomains.AWS {
		domains = append(domains, domain.Placement.AvailabilityZone)
	}
	for _, node := range r.nodes("main", "master") {
		masters = append(masters, node.Metadata.Labels["topology.kubernetes.io/zone"])
	}
	slices.Sort(masters)
	return strings.ReplaceAll("Failure domains "+strings.Join(domains, ", ")+". Masters in "+strings.Join(masters, ", "), "us-east-", "")
}

func credentials(r run) string {
	var status struct {
		Phase      string
		Conditions []struct{ Type, Status, Message string }
	}
	pending, operator := 0, "the operator is not degraded"
	for _, pod := range r.objects("main", "Pod") {
		if must(json.Unmarshal(pod.Status, &status)); status.Phase == "Pending" && strings.HasPrefix(pod.Metadata.Name, "router") {
			pending++
		}
	}
	for _, o := range r.objects("main", "ClusterOperator") {
		status.Conditions = nil
		must(json.Unmarshal(o.Status, &status))
		for _, c := range status.Conditions {
			if o.Metadata.Name == "cloud-credential" && c.Type == "Degraded" && c.Status == "True" {
				operator = fmt.Sprintf("%q", c.Message)
			}
		}
	}
	return fmt.Sprintf("%d workers, %d routers Pending, and %s", len(r.nodes("main", "worker")), pending, operator)
}
