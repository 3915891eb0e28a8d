.PHONY: conformance conformance-record
CI_TARGETS += conformance

conformance: tools ## Hold the simulator to a real etcd and kube-apiserver, started on loopback
	go test -vet=off -count=1 -p 1 ./sim/internal/conformance/...

conformance-record: tools ## Record the real server's answers anew
	go test -vet=off -count=1 ./sim/internal/conformance/api -run 'Real' -record
