package check

// ResultFormat is the version of a stored [Result].
const ResultFormat = 1

// A Result is the verdict on one run, as stored in result.json.
type Result struct {
	Format   int    `json:"format"`
	Scenario string `json:"scenario"`
	Variant  string `json:"variant"`
	Seed     uint64 `json:"seed"`
	// Parameters are the values that the run was given in place of the defaults.
	Parameters map[string]string `json:"parameters,omitempty"`
	// TraceHash covers what happened and when; not the seed, wall time, logs or Secret values.
	TraceHash string `json:"traceHash"`
	Exact     bool   `json:"exact"`
	// AsExpected is set when the findings are the declared ones, and the run could be judged.
	AsExpected bool `json:"asExpected"`
	// Converged is set when the run ended at rest with its goal met.
	Converged bool `json:"converged"`
	// ConvergedAfterSeconds is nil unless Converged is set.
	ConvergedAfterSeconds *float64  `json:"convergedAfterSeconds"`
	VirtualSeconds        float64   `json:"virtualSeconds"`
	WallSeconds           float64   `json:"wallSeconds"`
	Findings              []Finding `json:"findings"`
	Waived                []Finding `json:"waived,omitempty"`
	// UnusedWaivers are those that matched nothing.
	UnusedWaivers []Waiver `json:"unusedWaivers,omitempty"`
	// Excused are the ways in which an end differed from the one that it was compared with, and that are no finding.
	Excused []Excuse `json:"excused,omitempty"`
	// Missing describes each declared finding that did not appear.
	Missing []string `json:"missing,omitempty"`
	// CannotJudge says what the run needed that is not simulated, or why it stalled.
	CannotJudge []string `json:"cannotJudge,omitempty"`
	Notes       []string `json:"notes,omitempty"`
	Totals      Totals   `json:"totals"`
	// Explored is set on the result of an exploration. The hash, times and totals are then
	// those of its plain run, and the findings those of all its runs.
	Explored *Coverage `json:"explored,omitempty"`
	// Fuzzed is set on the result of a fuzz target, which has no hash or totals.
	Fuzzed *Fuzzing `json:"fuzzed,omitempty"`
	// Code is set on either, if the operator's coverage was measured.
	Code *Code `json:"code,omitempty"`
}

// An Excuse says why a kind, or a service, may end otherwise than in the run that it is compared with.
type Excuse struct {
	Kind    string `json:"kind,omitempty"`
	Service string `json:"service,omitempty"`
	// Field is empty where it is the number of objects or their names that differ.
	Field  string `json:"field,omitempty"`
	Reason string `json:"reason"`
}

// Fuzzing says how far a fuzz target got.
type Fuzzing struct {
	Inputs int `json:"inputs"`
	// Refused counts the inputs of which validation, a webhook or the state of the world ruled a part out.
	Refused int `json:"refused,omitempty"`
	// Corpus counts the inputs that reached new code.
	Corpus int `json:"corpus"`
	// Statements counts those of the code under test, and Covered those that ran.
	Statements int `json:"statements,omitempty"`
	Covered    int `json:"covered,omitempty"`
	// FoundAfterSeconds is how long the search took to its first new finding.
	FoundAfterSeconds float64 `json:"foundAfterSeconds,omitempty"`
}

// Coverage says what an exploration tried, and what its budget left out.
type Coverage struct {
	Runs     int      `json:"runs"`
	Families []Family `json:"families,omitempty"`
	// Planned counts the plans, random mixes aside, and Tried those that were run.
	Planned int `json:"planned,omitempty"`
	Tried   int `json:"tried,omitempty"`
	// Dropped counts further plans, which were not run because they must end as one of those does.
	Dropped int `json:"dropped,omitempty"`
	// SearchSeconds is the real time up to the end of the last plan's run, and so without shrinking.
	SearchSeconds float64 `json:"searchSeconds,omitempty"`
	// FirstFinding is the number of the first run that had a finding, or 0.
	FirstFinding int `json:"firstFinding,omitempty"`
	// Essential counts those among them that are the first to look for a likely bug.
	Essential      int `json:"essential,omitempty"`
	EssentialTried int `json:"essentialTried,omitempty"`
	// Behaviours counts the distinct pairs of steps that reconciles took, one after the other.
	Behaviours int `json:"behaviours"`
	// Omitted counts the writes, deliveries and objects that got no plan, because many like them did.
	Omitted int `json:"omitted,omitempty"`
	// Samples say how each sample ended without faults.
	Samples []string `json:"samples,omitempty"`
	// Unwoken names the controllers that reconciled nothing without faults, and so were not checked.
	Unwoken []string `json:"unwoken,omitempty"`
	// Stopped says why it ended before its budget did.
	Stopped string `json:"stopped,omitempty"`
}

// A Family is one kind of plan, such as "kills".
type Family struct {
	Name string `json:"name"`
	Runs int    `json:"runs"`
	// Void counts the runs in which the fault never fired, or the server refused the edit.
	Void    int `json:"void,omitempty"`
	LeftOut int `json:"leftOut,omitempty"`
}

// Totals count the work of the controllers under test.
type Totals struct {
	Reconciles int `json:"reconciles"`
	// Requests leaves out discovery.
	Requests int `json:"requests"`
	// Writes are mutating requests, failed ones too, except for Events and Leases.
	Writes     int `json:"writes"`
	NoopWrites int `json:"noopWrites"`
	Conflicts  int `json:"conflicts"`
	Panics     int `json:"panics"`
}
