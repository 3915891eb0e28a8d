package builtin

import (
	"fmt"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
)

func validateSuccessRules(p place, rules []batchv1.SuccessPolicyRule, completions int32) {
	if len(rules) == 0 {
		p.required("at least one rules must be specified when the successPolicy is specified")
	}
	for i, rule := range rules {
		p := p.index(i)
		if rule.SucceededCount == nil && rule.SucceededIndexes == nil {
			p.required("at least one of succeededCount or succeededIndexes must be specified")
		}
		listed, err := countIndexes(ptr.Deref(rule.SucceededIndexes, ""), int(completions))
		if err != nil {
			p.at("succeededIndexes").invalid(*rule.SucceededIndexes, "error parsing succeededIndexes: "+err.Error())
		}
		if rule.SucceededCount == nil {
			continue
		}
		p, wanted := p.at("succeededCount"), *rule.SucceededCount
		nonNegative(p, &wanted)
		if wanted > completions {
			p.invalid(wanted, fmt.Sprintf("must be less than or equal to %d (the number of specified completions)", completions))
		}
		if rule.SucceededIndexes != nil && int(wanted) > listed {
			p.invalid(wanted, fmt.Sprintf("must be less than or equal to %d (the number of indexes in the specified succeededIndexes field)", listed))
		}
	}
}

// countIndexes counts the indexes in a list like "1,3-5", which must rise and stay below limit.
func countIndexes(text string, limit int) (total int, err error) {
	if text == "" {
		return 0, nil
	}
	previous := -1
	for interval := range strings.SplitSeq(text, ",") {
		ends := strings.Split(interval, "-")
		if len(ends) > 2 {
			return 0, fmt.Errorf("the fragment %q violates the requirement that an index interval can have at most two parts separated by '-'", interval)
		}
		for i, end := range ends {
			switch index, err := strconv.Atoi(end); {
			case err != nil:
				return 0, fmt.Errorf("cannot convert string to integer for index: %q", end)
			case index >= limit:
				return 0, fmt.Errorf("too large index: %q", end)
			case index <= previous:
				return 0, fmt.Errorf("non-increasing order, previous: %d, current: %d", previous, index)
			case i == 0:
				total, previous = total+1, index
			default:
				total, previous = total+index-previous, index
			}
		}
	}
	return total, nil
}
