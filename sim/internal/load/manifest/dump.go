package manifest

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

var dumpLayout = regexp.MustCompile(`(^|/)(cluster-scoped-resources/[^/]+|namespaces/[^/]+)/`)

func inDumpLayout(name string) bool { return dumpLayout.MatchString(name) }

// isTimestampFile knows the file in which must-gather notes when it started and ended.
func isTimestampFile(name string) bool { return path.Base(name) == "timestamp" }

// noteTimestamps reads lines such as "2022-10-12 08:15:01.52 +0000 UTC m=+0.1".
func (l *loader) noteTimestamps(data []byte) {
	text, _ := decodeText("", data) // without it, the objects' own times give the date
	for line := range strings.Lines(string(text)) {
		if words := strings.Fields(line); len(words) >= 3 {
			l.noteTime("2006-01-02 15:04:05.999999999 -0700", strings.Join(words[:3], " "))
		}
	}
}

func (l *loader) noteTime(layout, text string) {
	if text == "" {
		return
	}
	if t, err := time.Parse(layout, text); err == nil && t.After(l.set.Date) {
		// Rounded up, so that nothing in the dump lies in the future.
		l.set.Date = t.Add(time.Second - 1).Truncate(time.Second).UTC()
	}
}

// setDate takes the latest time that is known to have passed. Deadlines and expiries are not such times.
func (l *loader) setDate() {
	for _, o := range l.set.Objects {
		if o.GetUID() == "" {
			continue
		}
		note := func(object map[string]any, path ...string) { l.noteTime(time.RFC3339, content.String(object, path...)) }
		note(o.Object, "metadata", "creationTimestamp")
		for _, managed := range mappingsAt(o.Object, "metadata", "managedFields") {
			note(managed, "time")
		}
		for _, condition := range mappingsAt(o.Object, "status", "conditions") {
			note(condition, "lastTransitionTime")
			note(condition, "lastHeartbeatTime")
			note(condition, "lastUpdateTime")
		}
		switch o.GetKind() {
		case "Lease":
			note(o.Object, "spec", "renewTime")
		case "Event":
			note(o.Object, "lastTimestamp")
			note(o.Object, "eventTime")
		}
	}
}

// warnOfStandIns flags Secrets that load cleanly and are wrong.
func (l *loader) warnOfStandIns() {
	var secrets []Object
	for _, o := range l.set.Objects {
		if o.groupKind() == secretKind && holdsStandIns(o.Object) {
			secrets = append(secrets, o)
		}
	}
	if len(secrets) > 0 {
		l.warn(fmt.Sprintf("%s: %s holds redacted values, so controllers will read stand-ins%s",
			secrets[0].Place(), secrets[0].Title(), likewise(len(secrets)-1, "Secret")))
	}
}

// warnOfMissingOwners gives one warning for each kind of owner, since a partial dump lacks many.
func (l *loader) warnOfMissingOwners() {
	present := make(map[string]bool, len(l.set.Objects))
	for _, o := range l.set.Objects {
		present[string(o.GetUID())] = true
	}
	first, count := map[string]string{}, map[string]int{}
	for _, o := range l.set.Objects {
		for _, owner := range mappingsAt(o.Object, "metadata", "ownerReferences") {
			kind := content.String(owner, "kind")
			if present[content.String(owner, "uid")] {
				continue
			}
			if count[kind]++; count[kind] == 1 {
				first[kind] = fmt.Sprintf("%s: %s has a missing owner, %s %s", o.Place(), o.Title(), kind, content.String(owner, "name"))
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(first)) {
		l.warn(first[kind] + likewise(count[kind]-1, "object"))
	}
}

func likewise(count int, noun string) string {
	switch count {
	case 0:
		return ""
	case 1:
		return " (likewise 1 more " + noun + ")"
	}
	return fmt.Sprintf(" (likewise %d more %ss)", count, noun)
}

// SplitDump parts the objects that a cluster has served, which have a UID, from those that were written by hand.
func SplitDump(objects []Object) (served, written []Object) {
	for _, o := range objects {
		if o.GetUID() != "" {
			served = append(served, o)
		} else {
			written = append(written, o)
		}
	}
	return served, written
}
