// Package survey learns from a run what its controllers do, and so where faults and edits can bite.
//
// A [Recorder] reads the trace and gives a [Survey]: a [Site] for each write, read and watch
// event, and each [Object] with its [Role]. [Behaviours] tells whether a run did anything new.
package survey

import (
	"encoding/json"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Survey holds no Secret value.
type Survey struct {
	// Writes, Reads and Deliveries are in the order in which they happened. Writes and
	// Reads include calls to services.
	Writes     []Site `json:"writes,omitempty"`
	Reads      []Site `json:"reads,omitempty"`
	Deliveries []Site `json:"deliveries,omitempty"`
	// Passing are the deliveries that begin a state which someone else ends, such as a pod's termination.
	Passing []Site `json:"passing,omitempty"`
	// Objects are those that are there at the end and matter to a controller.
	Objects []Object `json:"objects,omitempty"`
	// Unread are the script's objects of the core group that no controller reads. A pod may.
	Unread []trace.Ref `json:"unread,omitempty"`
	// Omitted counts the writes, deliveries and objects that are not listed, because many like them are.
	Omitted int `json:"omitted,omitempty"`
	// Leaders are the processes that wrote a Lease, with its namespace and when they first did.
	Leaders []Site `json:"leaders,omitempty"`
	// Pod is the first that a controller made, or a workload of its own did. ReadsNodes is set if a controller watches or reads Nodes.
	Pod        *trace.Ref `json:"pod,omitempty"`
	ReadsNodes bool       `json:"readsNodes,omitempty"`
	// FollowsJobs is set if a controller wrote a status after a Job of its making had succeeded.
	FollowsJobs bool `json:"followsJobs,omitempty"`
	// IdlePolls counts the reconciles on a timer since the last change.
	IdlePolls int `json:"idlePolls,omitempty"`
	// BeforeUpgrade are the times of the controllers' writes that led up to the first upgrade, counted from the script's last change.
	BeforeUpgrade []time.Duration `json:"beforeUpgrade,omitempty"`
}

// A Site is one place at which a fault can strike.
type Site struct {
	// Aim is a fault with no type, which matches only here.
	Aim fault.Fault   `json:"aim"`
	At  time.Duration `json:"at"`
	// Class is the same for sites that come from the same code, as far as can be told.
	Class string `json:"class"`
	// Sort is coarser than Class: it goes by the verb and the kind or operation, and not by what was changed.
	Sort string `json:"sort,omitempty"`
	// Rank counts the earlier sites of its class.
	Rank int `json:"rank,omitempty"`
	// Idle is set for a write that the server took, and that changed nothing.
	Idle bool `json:"idle,omitempty"`
	// Follows is set for a write whose reconcile also made the one that is listed before it.
	Follows bool `json:"follows,omitempty"`
	// Lasts is how long a passing state does.
	Lasts time.Duration `json:"lasts,omitempty"`
	// Finalizers are the object's before a write that changes them, and otherwise nil.
	Finalizers []string `json:"finalizers,omitzero"`
}

// A Role says what an object is to the controllers.
type Role string

// The roles.
const (
	Root       Role = "root"       // the script made it, and a controller reconciles it
	Dependency Role = "dependency" // the script made it, and a controller reads it
	Child      Role = "child"      // a controller made it
)

// An Object is one that an edit can be aimed at.
type Object struct {
	// Ref's name ends in * if it was generated.
	Ref  trace.Ref `json:"ref"`
	Role Role      `json:"role"`
	// Rank counts the earlier objects that are like it.
	Rank int `json:"rank,omitempty"`
	// Shared is set on a root that is also read in reconciles for other objects.
	Shared  bool            `json:"shared,omitempty"`
	Owned   bool            `json:"owned,omitempty"`
	Content json.RawMessage `json:"content"`
	// Schema is the OpenAPI schema of a custom object's spec.
	Schema json.RawMessage `json:"schema,omitempty"`
}
