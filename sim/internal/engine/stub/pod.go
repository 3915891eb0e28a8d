package stub

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
)

// A Pod is the one that a request is for. What a program keeps in memory goes with its UID, and what
// it keeps on disk with that of its first claim.
type Pod struct{ Namespace, Name, IP, UID, ClaimUID string }

type podKey struct{}

// ForPod gives a request that tells stubs which pod it reaches.
func ForPod(r *http.Request, pod Pod) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), podKey{}, pod))
}

func (q *request) reach(pod Pod) {
	q.namespace, q.pod, q.podUID, q.claimUID = pod.Namespace, pod.Name, pod.UID, pod.ClaimUID
}

// Probes reports whether a stub answers readiness probes.
func (s *Server) Probes() bool {
	return slices.ContainsFunc(s.rules, func(rule *Rule) bool { return rule.way == wayProbe })
}

// Probe reports whether a container passes its readiness probe. answered is false if no stub matches that.
func (s *Server) Probe(pod Pod, container string) (passes, answered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	q := &request{way: wayProbe, host: pod.IP, container: container}
	q.reach(pod)
	reply := httptest.NewRecorder()
	answered, err := s.serveFirst(reply, q)
	if err != nil {
		s.run.GiveUp(err.Error())
	}
	return answered && reply.Code < http.StatusBadRequest, answered
}
