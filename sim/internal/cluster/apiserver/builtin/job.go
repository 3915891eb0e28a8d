package builtin

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var jobKind = define(Kind{
	Resource: "jobs", Namespaced: true, Categories: []string{"all"},
	Subresources: []string{"status"}, OrphansByDefault: true, generation: onSpec,
	Columns: table.Workload("spec", table.Computed("Status", jobStatus), table.Computed("Completions", jobCompletions), table.Computed("Duration", jobDuration)),
}, rulesOf[*batchv1.Job]{
	defaults:      defaultJob,
	prepareCreate: prepareJob,
	prepareUpdate: func(j, _ *batchv1.Job) { dropGatedFields(&j.Spec.Template.Spec) },
	validate: func(p place, j *batchv1.Job) {
		validateJob(p, j)
	},
	validateUpdate: func(p place, j, old *batchv1.Job) {
		validateJob(p, j)
		validateJobChange(p.at("spec"), j, old)
	},
	validateStatus: func(p place, j, old *batchv1.Job) {
		validateJobStatus(p.at("status"), j, old)
	},
	warnings: func(j *batchv1.Job) []string { return templateWarnings(&j.Spec.Template) },
	nameUse:  podNames,
	fields: func(j *batchv1.Job) fields.Set {
		return fields.Set{"status.successful": strconv.Itoa(int(j.Status.Succeeded))}
	},
})

func defaultJob(j *batchv1.Job) {
	s := &j.Spec
	if s.Parallelism == nil {
		fillPointer(&s.Completions, 1)
	}
	fillPointer(&s.Parallelism, 1)
	if s.BackoffLimitPerIndex != nil {
		fillPointer(&s.BackoffLimit, math.MaxInt32)
	}
	fillPointer(&s.BackoffLimit, 6)
	fillPointer(&s.CompletionMode, batchv1.NonIndexedCompletion)
	fillPointer(&s.Suspend, false)
	fillPointer(&s.ManualSelector, false)
	if s.PodFailurePolicy != nil {
		fillPointer(&s.PodReplacementPolicy, batchv1.Failed)
	}
	fillPointer(&s.PodReplacementPolicy, batchv1.TerminatingOrFailed)
	if len(j.Labels) == 0 && s.Template.Labels != nil {
		// One map on purpose: the labels that prepareJob generates then appear on the Job too, as they really do.
		j.Labels = s.Template.Labels
	}
	defaultJobTemplate(s)
}

// defaultJobTemplate holds the defaults that also apply inside a CronJob.
func defaultJobTemplate(s *batchv1.JobSpec) {
	if s.PodFailurePolicy != nil {
		for _, rule := range s.PodFailurePolicy.Rules {
			for i := range rule.OnPodConditions {
				fill(&rule.OnPodConditions[i].Status, corev1.ConditionTrue)
			}
		}
	}
	defaultPodSpec(&s.Template.Spec)
}

func generatedLabels(j *batchv1.Job) map[string]string {
	uid := string(j.UID)
	return map[string]string{"controller-uid": uid, batchv1.ControllerUidLabel: uid, "job-name": j.Name, batchv1.JobNameLabel: j.Name}
}

func prepareJob(j *batchv1.Job) {
	s := &j.Spec
	dropGatedFields(&s.Template.Spec)
	if ptr.Deref(s.ManualSelector, false) {
		return
	}
	fillPointer(&s.Selector, metav1.LabelSelector{})
	s.Template.Labels = addMissing(s.Template.Labels, generatedLabels(j))
	// The real server applies this default again when it reads the Job back, and so never to one that it refuses.
	if len(j.Labels) == 0 && len(j.Name) <= validation.LabelValueMaxLength {
		j.Labels = maps.Clone(s.Template.Labels)
	}
	s.Selector.MatchLabels = addMissing(s.Selector.MatchLabels, map[string]string{batchv1.ControllerUidLabel: string(j.UID)})
}

func addMissing(to, from map[string]string) map[string]string {
	if to == nil {
		return maps.Clone(from)
	}
	for key, value := range from {
		if _, set := to[key]; !set {
			to[key] = value
		}
	}
	return to
}

func isIndexed(s *batchv1.JobSpec) bool {
	return ptr.Deref(s.CompletionMode, "") == batchv1.IndexedCompletion
}

func validateJob(root place, j *batchv1.Job) {
	p, s := root.at("spec"), &j.Spec
	if !ptr.Deref(s.ManualSelector, false) && s.Selector != nil {
		want := generatedLabels(j)
		for _, key := range sortedKeys(want) {
			p := p.at("template", "metadata", "labels").key(key)
			if value, set := s.Template.Labels[key]; !set {
				p.required(fmt.Sprintf("must be '%s'", want[key]))
			} else if value != want[key] {
				p.invalid(s.Template.Labels, fmt.Sprintf("must be '%s'", want[key]))
			}
		}
		if selector, err := metav1.LabelSelectorAsSelector(s.Selector); err == nil && !selector.Matches(labels.Set(want)) {
			p.at("selector").invalid(s.Selector, "`selector` not auto-generated")
		}
	}
	validateJobSpec(p, s)
	if s.Selector == nil {
		p.at("selector").required("")
	}
	p.at("selector").selector(s.Selector)
	if selector, err := metav1.LabelSelectorAsSelector(s.Selector); err == nil {
		validateSelects(p.at("template"), selector, &s.Template)
	}
	if completions := ptr.Deref(s.Completions, 0); isIndexed(s) && completions > 0 {
		if host := fmt.Sprintf("%s-%d", j.Name, completions-1); len(validation.IsDNS1123Label(host)) > 0 {
			root.at("metadata", "name").invalid(j.Name, "will not able to create pod with invalid DNS label: "+host)
		}
	}
}

func validateJobSpec(p place, s *batchv1.JobSpec) {
	nonNegative(p.at("parallelism"), s.Parallelism)
	nonNegative(p.at("completions"), s.Completions)
	nonNegative(p.at("activeDeadlineSeconds"), s.ActiveDeadlineSeconds)
	nonNegative(p.at("backoffLimit"), s.BackoffLimit)
	nonNegative(p.at("ttlSecondsAfterFinished"), s.TTLSecondsAfterFinished)
	nonNegative(p.at("backoffLimitPerIndex"), s.BackoffLimitPerIndex)
	nonNegative(p.at("maxFailedIndexes"), s.MaxFailedIndexes)
	if s.MaxFailedIndexes != nil && s.BackoffLimitPerIndex == nil {
		p.at("backoffLimitPerIndex").required("when maxFailedIndexes is specified")
	}
	if s.ManagedBy != nil {
		p.add(validation.IsDomainPrefixedPath(p.at("managedBy").path, *s.ManagedBy)...)
		if len(*s.ManagedBy) > 63 {
			p.at("managedBy").tooLong(63)
		}
	}
	optionalOneOf(p.at("completionMode"), s.CompletionMode, batchv1.NonIndexedCompletion, batchv1.IndexedCompletion)
	validateIndexing(p, s)
	if s.PodFailurePolicy != nil {
		validateFailurePolicy(p.at("podFailurePolicy", "rules"), s)
		optionalOneOf(p.at("podReplacementPolicy"), s.PodReplacementPolicy, batchv1.Failed)
	} else {
		optionalOneOf(p.at("podReplacementPolicy"), s.PodReplacementPolicy, batchv1.Failed, batchv1.TerminatingOrFailed)
	}
	validateTemplate(p.at("template"), &s.Template)
	switch p, policy := p.at("template", "spec", "restartPolicy"), s.Template.Spec.RestartPolicy; {
	case policy == corev1.RestartPolicyAlways:
		p.required(`valid values: "OnFailure", "Never"`)
	case oneOf(p, policy, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever) && s.PodFailurePolicy != nil && policy != corev1.RestartPolicyNever:
		p.invalid(policy, `only "Never" is supported when podFailurePolicy is specified`)
	}
}

func validateIndexing(p place, s *batchv1.JobSpec) {
	const needsIndexes, limit = "requires indexed completion mode", 100_000
	if !isIndexed(s) {
		plain := ptr.Deref(s.CompletionMode, batchv1.NonIndexedCompletion) == batchv1.NonIndexedCompletion
		if plain && s.BackoffLimitPerIndex != nil {
			p.at("backoffLimitPerIndex").invalid(*s.BackoffLimitPerIndex, needsIndexes)
		}
		if plain && s.MaxFailedIndexes != nil {
			p.at("maxFailedIndexes").invalid(*s.MaxFailedIndexes, needsIndexes)
		}
		if s.SuccessPolicy != nil {
			p.at("successPolicy").invalid(*s.SuccessPolicy, needsIndexes)
		}
		return
	}
	if s.Completions == nil {
		p.at("completions").required("when completion mode is Indexed")
	} else if s.MaxFailedIndexes != nil && *s.MaxFailedIndexes > *s.Completions {
		p.at("maxFailedIndexes").invalid(*s.MaxFailedIndexes, "must be less than or equal to completions")
	}
	if ptr.Deref(s.Parallelism, 0) > limit {
		p.at("parallelism").invalid(*s.Parallelism, fmt.Sprintf("must be less than or equal to %d when completion mode is Indexed", limit))
	}
	if s.SuccessPolicy != nil {
		validateSuccessRules(p.at("successPolicy", "rules"), s.SuccessPolicy.Rules, ptr.Deref(s.Completions, 0))
	}
}

func validateFailurePolicy(p place, s *batchv1.JobSpec) {
	actions := []batchv1.PodFailurePolicyAction{"Count", "FailIndex", "FailJob", "Ignore"}
	for i, rule := range s.PodFailurePolicy.Rules {
		p := p.index(i)
		switch {
		case rule.Action == "":
			p.at("action").required(fmt.Sprintf("valid values: %q", actions))
		case rule.Action == batchv1.PodFailurePolicyActionFailIndex && s.BackoffLimitPerIndex == nil:
			p.at("action").invalid(rule.Action, "requires the backoffLimitPerIndex to be set")
		default:
			oneOf(p.at("action"), rule.Action, actions...)
		}
		if rule.OnExitCodes != nil {
			validateExitCodes(p.at("onExitCodes"), rule.OnExitCodes, &s.Template.Spec)
		}
		for j, pattern := range rule.OnPodConditions {
			p.at("onPodConditions").index(j).at("type").qualifiedName(string(pattern.Type))
			oneOf(p.at("onPodConditions").index(j).at("status"), pattern.Status, corev1.ConditionFalse, corev1.ConditionTrue, corev1.ConditionUnknown)
		}
		switch countTrue(rule.OnExitCodes != nil, len(rule.OnPodConditions) > 0) {
		case 0:
			p.invalid(field.OmitValueType{}, "specifying one of OnExitCodes and OnPodConditions is required")
		case 2:
			p.invalid(field.OmitValueType{}, "specifying both OnExitCodes and OnPodConditions is not supported")
		}
	}
}

func validateExitCodes(p place, on *batchv1.PodFailurePolicyOnExitCodesRequirement, pod *corev1.PodSpec) {
	if on.Operator == "" {
		p.at("operator").required(`valid values: ["In" "NotIn"]`)
	} else {
		oneOf(p.at("operator"), on.Operator, "In", "NotIn")
	}
	if name := on.ContainerName; name != nil {
		if !slices.ContainsFunc(slices.Concat(pod.Containers, pod.InitContainers), func(c corev1.Container) bool { return c.Name == *name }) {
			p.at("containerName").invalid(*name, "must be one of the container or initContainer names in the pod template")
		}
	}
	p = p.at("values")
	if len(on.Values) == 0 {
		p.invalid(on.Values, "at least one value is required")
	}
	codes := seen[int32]{}
	for i, code := range on.Values {
		if code == 0 && on.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn {
			p.index(i).invalid(code, "must not be 0 for the In operator")
		}
		if codes.again(code) {
			p.index(i).duplicate(code)
		}
	}
	if !slices.IsSorted(on.Values) {
		p.invalid(on.Values, "must be ordered")
	}
}

func validateJobChange(p place, j, oldJob *batchv1.Job) {
	s, old := &j.Spec, &oldJob.Spec
	switch {
	case !isIndexed(s):
		immutable(p.at("completions"), s.Completions, old.Completions)
	case s.Completions != nil && !same(s.Completions, old.Completions) && !same(s.Completions, s.Parallelism):
		p.at("completions").invalid(s.Completions, "can only be modified in tandem with spec.parallelism")
	}
	immutable(p.at("selector"), s.Selector, old.Selector)
	was := old.Template
	if ptr.Deref(old.Suspend, false) && oldJob.Status.StartTime == nil {
		// A Job that has never run may still be told where to run.
		t := &s.Template
		was.Labels, was.Annotations = t.Labels, t.Annotations
		was.Spec.NodeSelector, was.Spec.Tolerations, was.Spec.SchedulingGates = t.Spec.NodeSelector, t.Spec.Tolerations, t.Spec.SchedulingGates
		affinity, oldAffinity := ptr.Deref(t.Spec.Affinity, corev1.Affinity{}), ptr.Deref(was.Spec.Affinity, corev1.Affinity{})
		if oldAffinity.NodeAffinity = affinity.NodeAffinity; same(affinity, oldAffinity) {
			was.Spec.Affinity = t.Spec.Affinity
		}
	}
	immutable(p.at("template"), &s.Template, &was)
	immutable(p.at("completionMode"), s.CompletionMode, old.CompletionMode)
	immutable(p.at("podFailurePolicy"), s.PodFailurePolicy, old.PodFailurePolicy)
	immutable(p.at("backoffLimitPerIndex"), s.BackoffLimitPerIndex, old.BackoffLimitPerIndex)
	immutable(p.at("managedBy"), s.ManagedBy, old.ManagedBy)
	immutable(p.at("successPolicy"), s.SuccessPolicy, old.SuccessPolicy)
}
