package endstate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/health"
	"github.com/reconsim/reconsim/sim/trace"
)

// An excuse is a reason for which a field may differ.
type excuse struct {
	reason  string
	applies func(d *difference, f field) bool
}

// A field is a path at which two ends differ, and the leaves of each.
type field struct {
	path      string
	want, got flat
}

// The reasons that are also given for the number of things and for their names.
const (
	byChance = "it also differs among fault-free runs with other seeds, dates, latencies and generations"
	byDesign = "Kubernetes does not change or remove such an object in place"
)

// excuses are tried in order. What has been learnt comes last, so that the reason does not
// hang on how many runs have been played.
var excuses = []excuse{
	{byDesign, func(d *difference, f field) bool { return d.Fresh && d.outlivesEdits(f.path) }},
	{"the server picks it by the first image that it sees, and keeps it", keepsPullPolicy},
	{"it is as the edit left it, and only a new object is given defaults or rewritten", leftByEdit},
	{"an autoscaler keeps any size within its bounds, so that depends on the past", isAutoscaled},
	{byInheritance, func(d *difference, f field) bool {
		return d.Inherited && d.inStatus(f) && !TellsHealth(f.path) && d.run.claimsHealth()
	}},
	{"only a zero is written or left out", onlyZeros},
	{"it only explains a condition, whose status is compared", func(d *difference, f field) bool { return d.inStatus(f) && conditionText.MatchString(f.path) }},
	{"it is a further condition that reports no trouble", harmlessCondition},
	{"it counts something that never happens without faults", countsTroubles},
	{"its name says that it tells of the past, and it has not fallen behind", tellsThePast},
	{"it did follow the last edit, and a fresh install has no past", keepsHistory},
	{"no fresh install of either spec has that value, so it tells of the edits and is not left over from one", recordsEdits},
	{"the service counts it for its own sake", isMeter},
	{byChance, func(d *difference, f field) bool {
		// The steady lines of a text may change with the spec.
		steady, chance := d.usual.paths[f.path]
		return d.mask.covers(f.path, f.got.leaves[f.path]) || chance && len(steady) == 0 && len(f.got.leaves[f.path]) == len(f.want.leaves[f.path])
	}},
}

func (d *difference) inStatus(f field) bool { return d.class.service == "" && under(f.path, "status") }

// keepsPullPolicy allows for an edit that gives an image a tag, or takes it away.
func keepsPullPolicy(d *difference, f field) bool {
	image, is := strings.CutSuffix(f.path, "PullPolicy")
	return is && d.Fresh && d.run.followed[d.class].covers(image)
}

// leftByEdit allows for a webhook that gives defaults only on creation, and for a controller that spells a
// new resource's values its own way as it adds a finalizer. What follows from the value is still compared.
func leftByEdit(d *difference, f field) bool {
	return d.Fresh && d.class == classOf(d.run.edited) && !d.run.followed[d.class].covers(f.path) &&
		slices.ContainsFunc(d.run.edit, func(e trace.Field) bool { return under(f.path, e.Path) })
}

// isAutoscaled allows for the size of an autoscaler's target, if the other objects of its kind are alike in that field.
func isAutoscaled(d *difference, f field) bool {
	others := func(things []thing) []string {
		return pool(slices.DeleteFunc(slices.Clone(things), func(t thing) bool {
			return d.run.autoscaled[trace.Ref{Kind: t.ref.Kind, Namespace: t.ref.Namespace, Name: t.ref.Name}]
		})).leaves[f.path]
	}
	return d.Fresh && len(d.run.autoscaled) > 0 && (f.path == "spec.replicas" || d.inStatus(f)) && slices.Equal(others(d.want), others(d.got))
}

// onlyZeros allows for an update from a Go type, which drops the zeros that a person wrote, and for
// a status of zeros, which need never be written.
func onlyZeros(d *difference, f field) bool {
	set := func(side flat) []string { return slices.DeleteFunc(slices.Clone(side.leaves[f.path]), isZero) }
	return (d.inStatus(f) || d.run.given[d.class] && under(f.path, "spec")) && slices.Equal(set(f.want), set(f.got))
}

var (
	conditionPath = regexp.MustCompile(`^.*[cC]onditions\[type=([^\]]*)\]`)
	conditionText = regexp.MustCompile(`[cC]onditions\[.*\]\.(reason|message)$`)
)

// worsened reports whether f is in a condition that speaks of trouble more often than in the reference.
func worsened(f field) bool {
	m := conditionPath.FindStringSubmatch(f.path)
	if m == nil {
		return false
	}
	troubles := func(side flat) int {
		return len(slices.DeleteFunc(slices.Clone(side.leaves[m[0]+".status"]), func(status string) bool { return status != strconv.Quote(health.BadStatus(m[1])) }))
	}
	return troubles(f.got) > troubles(f.want)
}

// harmlessCondition allows for Degraded=False after a recovery.
func harmlessCondition(_ *difference, f field) bool {
	m := conditionPath.FindStringSubmatch(f.path)
	return m != nil && len(f.want.leaves[m[0]+".status"]) == 0 && !worsened(f)
}

func allCounts(values []string) bool {
	return !slices.ContainsFunc(values, func(value string) bool { _, err := strconv.ParseUint(value, 10, 64); return err != nil })
}

// countsTroubles allows for a count of retries or errors, whatever it is called.
func countsTroubles(d *difference, f field) bool {
	return d.inStatus(f) && !d.Fresh && !d.reference.raised[d.class].covers(f.path) && allCounts(f.got.leaves[f.path]) &&
		!slices.ContainsFunc(f.want.leaves[f.path], func(value string) bool { return !isZero(value) })
}

// pastName matches fields such as lastError. Only its name tells that from an error which was never cleared.
var pastName = regexp.MustCompile(`(?i)\.(last|previous)|\.[^.\[]*(retr(y|ies)|attempt|failures|restart|history|(error|failure)count)`)

// tellsThePast does not allow for a lastImage that the reference has brought up to date, and the run has not.
func tellsThePast(d *difference, f field) bool {
	want, got := f.want.leaves[f.path], f.got.leaves[f.path]
	kept := slices.ContainsFunc(want, func(value string) bool { return !isZero(value) })
	behind := kept && (len(got) == 0 || (d.Fresh || d.reference.followed[d.class].covers(f.path)) && !d.run.followed[d.class].covers(f.path))
	return d.inStatus(f) && pastName.MatchString(f.path) && !behind
}

// keepsHistory allows for a revision in a status, a label or an annotation.
func keepsHistory(d *difference, f field) bool {
	records := under(f.path, "status") || strings.Contains(f.path, "annotations[") || strings.Contains(f.path, "labels[")
	return d.Fresh && records && d.run.followed[d.class].covers(f.path) && !worsened(f)
}

// recordsEdits allows for a status that says "Updated" after one edit, and has nothing new to say after the next.
func recordsEdits(d *difference, f field) bool {
	return d.Earlier != nil && d.inStatus(f) && !worsened(f) && !TellsHealth(f.path) &&
		!slices.Equal(pool(d.Earlier.states[0].things[d.class]).leaves[f.path], f.got.leaves[f.path])
}

var (
	// counterName matches a model's own counters, and logName its record of what it was asked.
	counterName = regexp.MustCompile(`(?i)(^|\.)(next\w*|seq\w*)$`)
	logName     = regexp.MustCompile(`(?i)(^|\.)(calls|requests)($|[#.\[])`)
)

func isMeter(d *difference, f field) bool {
	counts := allCounts(f.want.leaves[f.path]) && allCounts(f.got.leaves[f.path])
	m := logName.FindStringSubmatch(f.path)
	return d.class.service != "" && (counts && counterName.MatchString(f.path) || m != nil && (counts || m[3] == "["))
}
