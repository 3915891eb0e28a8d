package guest

// A patch is what is changed in one package. In its code, "agent.F" calls a function of package agent.
type patch struct {
	path  string
	hooks []hook
	// rewrites change text that no hook can reach.
	rewrites []rewrite
	// added names the files in the folder "added" that join the package.
	added string
	// mends is set for a patch of only those versions in which its first rewrite finds a match.
	mends bool
}

// A hook puts code at the start of functions. In it, $0 is the receiver, $1 the first parameter
// and $r1 the first result.
type hook struct {
	// functions lists the names, as "F" or "Type.Method", that the function has had over the years.
	functions string
	code      string
	need      need
}

// A rewrite replaces the matches of a regular expression in one file, where there must be some.
type rewrite struct{ file, pattern, replacement string }

// need says whether a package must have one of a hook's functions.
type need bool

const (
	required need = true
	optional need = false
)

// standardPatches make a program a guest: they move its clock, its network and its files to the host.
var standardPatches = []patch{
	{path: "runtime", added: "runtime.go.txt fork_linux.go.txt", rewrites: []rewrite{
		{"proc.go", `(?m)^\tdefaultGOMAXPROCSUpdateEnable\(\)`, "\tagent.Start()"},
		{"runtime2.go", `(?m)^\tbubble  \*synctestBubble$`, "$0; guest unsafe.Pointer"},
		{"proc.go", `newg.bubble = callergp.bubble`, "$0; newg.guest = callergp.guest"},
	}, hooks: []hook{
		{"runExitHooks", "agent.Exiting($1)", required},
		{"startpanic_m", "agent.Flush()", required},
		{"selectgo", "guestPoll()", required},
		{"selectnbrecv", "guestPoll()", required},
		// Finalizers run when the collector chooses, and outside the bubble.
		{"SetFinalizer", "return", required},
		{"AddCleanup", "return Cleanup{}", required},
		// A run is the same on any machine.
		{"GOMAXPROCS", "return 1", required},
		{"NumCPU", "return 2", required},
		// Signals come from the host.
		{"signal_enable signal_disable signal_ignore signalWaitUntilIdle", "return", required},
	}},
	{path: "os/signal", added: "signal.go.txt", hooks: []hook{{"loop", "return", required}}},
	{path: "syscall", hooks: []hook{
		{"BytePtrFromString", "$1 = agent.Path($1)", required},
		{"Getwd", "defer func() { $r1 = agent.Inside($r1) }()", required},
		{"Socket", "return -1, agent.Socket()", required},
		{"forkExec", `return 0, agent.Refuse("starts the program " + $1)`, required},
		{"Exec", `return agent.Refuse("starts the program " + $1)`, required},
		{"Getpid", "return 1", required},
		{"Kill", "return agent.Kill($1, int($2))", required},
	}},
	{path: "os", rewrites: []rewrite{{"tempfile.go", `runtime_rand runtime.rand`, "runtime_rand runtime.exactRand"}}, hooks: []hook{
		{"File.write", "if $0.pfd.Sysfd == 1 || $0.pfd.Sysfd == 2 { agent.Print($1); return len($1), nil }", required},
		{"Hostname", "return agent.Hostname()", required},
		{"Executable", "return agent.Executable()", required},
		{"pidfdWorks", "return false", optional},
	}},
	{path: "os/exec", hooks: []hook{{"Cmd.Start", `return agent.Refuse("starts the program " + $0.Path)`, required}}},
	{path: "net", hooks: []hook{
		{"Dialer.DialContext", "return agent.Dial($1, $2, $3)", required},
		{"socket", "return nil, agent.NetSocket($2, $7, $8)", required},
		{"Resolver.lookupHost", "return agent.LookUpHost($1, $2)", required},
		{"Resolver.lookupIPAddr", "return agent.LookUpIP($1, $3)", required},
		{"Resolver.tryOneName", `$r3 = agent.Refuse("looks up a record, other than an address, of " + $3); return`, required},
		{"ListenConfig.Listen", "{ l, err := agent.Listen($3); if err != nil { return nil, err }; return l, nil }", required},
		{"ListenTCP", "return agent.Listen($2.String())", required},
		{"TCPListener.Accept", "return agent.Accept($0)", required},
		{"TCPListener.AcceptTCP", "return agent.AcceptTCP($0)", required},
		{"TCPListener.Addr", "return agent.ListenerAddr($0)", required},
		{"TCPListener.Close", "return agent.CloseListener($0)", required},
	}},
	{path: "crypto/tls", hooks: []hook{{"NewListener", "agent.ListenTLS($1)", required}}},
	{path: "net/http", hooks: []hook{
		{"Transport.RoundTrip", "if response, taken, err := agent.RoundTrip($1); taken { return response, err }", required},
		{"serverHandler.ServeHTTP", "defer agent.Unwinding()", required},
	}},
}

var watcherHooks = []hook{
	{"NewWatcher NewBufferedWatcher", "return guestWatcher()", required},
	{"Watcher.Add Watcher.AddWith Watcher.Remove Watcher.WatchList", "return nil", required},
	{"Watcher.Close", "return guestClose($0)", required},
}

// libraryPatches show what a program's controllers do, and close the ways out that go round the
// standard library. Their code must compile as Go 1.12.
var libraryPatches = []patch{
	{path: "k8s.io/client-go/util/workqueue", hooks: []hook{
		{"newQueueMetrics queueMetricsFactory.newQueueMetrics", "agent.NameQueue(name)", optional},
		{"newQueue", "defer func() { agent.NewQueue($r1, false) }()", optional},
		{"Type.Add Typed.Add", "if !$0.shuttingDown { agent.Queued($0, $1, 0, false) }", required},
		{"Type.Get Typed.Get", "agent.Getting($0); defer func() { if !$r2 { agent.Got($0, $r1) } }()", required},
		{"Type.Done Typed.Done", "agent.Done($0, $1)", required},
		{"Type.ShutDown Typed.ShutDown Type.ShutDownWithDrain Typed.ShutDownWithDrain", "agent.Closed($0)", required},
		{"delayingType.AddAfter", "if $2 > 0 { agent.Queued($0, $1, $2, false) }", required},
		{"delayingType.waitingLoop", "agent.Mute()", required},
		{"rateLimitingType.AddRateLimited", "agent.Queued($0, $1, 0, true); defer agent.Mute()()", required},
		// It wakes twice a second to update two gauges, which would be most of the cost of an idle run.
		{"Type.updateUnfinishedWorkLoop Typed.updateUnfinishedWorkLoop", "return", optional},
	}},
	{path: "sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue", hooks: []hook{
		{"New", "defer func() { agent.NameQueue($1); agent.NewQueue($r1, true) }()", required},
		{"priorityqueue.AddWithOpts", "for _, item := range $2 { agent.Queued($0, item, $1.After, $1.RateLimited) }", required},
		{"priorityqueue.GetWithPriority", "agent.Getting($0); defer func() { if !$r3 { agent.Got($0, $r1) } }()", required},
		{"priorityqueue.Done", "agent.Done($0, $1)", required},
		{"priorityqueue.ShutDown", "agent.Closed($0)", required},
		{"priorityqueue.updateUnfinishedWorkLoop", "return", optional},
	}},
	{path: "sigs.k8s.io/controller-runtime/pkg/internal/controller", added: "controller.go.txt", rewrites: []rewrite{
		{"controller.go", `c\.Do\.Reconcile\([^()]*\)`, "guestResult($0)"},
	}},
	// It would parse a key every 10 s, and nothing here verifies a certificate.
	{path: "sigs.k8s.io/controller-runtime/pkg/certwatcher", mends: true, rewrites: []rewrite{
		{"certwatcher.go", `time\.NewTicker\(cw\.interval\)`, "time.NewTicker(1 << 60)"},
	}},
	{path: "knative.dev/pkg/controller", hooks: []hook{
		{"twoLaneQueue.runConsumer", "agent.JoinLanes($0, $0.consumerQueue); agent.Mute()", optional},
	}},
	{path: "k8s.io/client-go/tools/cache", hooks: []hook{
		{"sharedIndexInformer.GetIndexer sharedIndexInformer.GetStore", "agent.NewCache($0.indexer, $0.objectType)", optional},
		{"cache.GetByKey", "defer func() { agent.CacheGot($0, $1, $r1) }()", optional},
		{"cache.List cache.Index", `defer func() { agent.CacheListed($0, "", "", $r1) }()`, optional},
		{"cache.ByIndex", "defer func() { agent.CacheListed($0, $1, $2, $r1) }()", optional},
	}},
	{path: "k8s.io/client-go/tools/leaderelection", mends: true, rewrites: []rewrite{
		{"leaderelection.go", `(?s)LeaderElector\) renew\(ctx context\.Context\) \{.*?wait\.Until[^{]*\{`, "$0 agent.Renewing(ctx.Done());"},
	}, hooks: []hook{{"LeaderElector.Check", "if agent.SparesRenewals() { return nil }", optional}}},
	{path: "k8s.io/client-go/util/flowcontrol", hooks: []hook{
		{"tokenBucketRateLimiter.Accept tokenBucketRateLimiter.Wait", "defer agent.Throttling()()", optional},
	}},
	{path: "k8s.io/client-go/tools/remotecommand", added: "remotecommand.go.txt", hooks: []hook{
		{"streamExecutor.Stream spdyStreamExecutor.Stream wsStreamExecutor.Stream", "return guestStream(nil, $0.url, $1)", optional},
		{"streamExecutor.StreamWithContext spdyStreamExecutor.StreamWithContext wsStreamExecutor.StreamWithContext", "return guestStream($1, $0.url, $2)", optional},
	}},
	// A call becomes a request that stubs can answer, so no connection is needed.
	{path: "google.golang.org/grpc", added: "grpc.go.txt", mends: true, rewrites: []rewrite{
		{"clientconn.go", `(func \(ac \*addrConn\)) connect\(\)`, "$1 connect() (_ error) { return }; $1 guestConnect()"},
	}, hooks: []hook{
		{"invoke", "return guestInvoke($1, $5.target, $2, $3, $4)", optional},
		{"newClientStream", `return nil, agent.Refuse("opens the gRPC stream " + $4)`, optional},
		{"ClientConn.GetState", "return 2 /* ready */", optional},
	}},
	{path: "k8s.io/apimachinery/pkg/util/runtime", hooks: []hook{
		{"logPanic", "agent.Panicked(r)", optional},
		{"HandleError HandleErrorWithContext HandleErrorWithLogger", "agent.Handled(err)", optional},
	}},
	// Before 1.0.2 it ranges over a map as only Go 1.17 and earlier allow, and crashes in client-go's JSON.
	{path: "github.com/modern-go/reflect2", mends: true, rewrites: []rewrite{
		{"unsafe_link.go", `func mapiterinit\(rtype unsafe.Pointer, m unsafe.Pointer\) \*hiter`,
			"func mapiterinit(t, m unsafe.Pointer, it *hiter); func guestIterate(t, m unsafe.Pointer) *hiter { it := new(hiter); mapiterinit(t, m, it); return it }"},
		{"unsafe_link.go", `// rest fields are ignored`, "rest [10]unsafe.Pointer"},
		{"unsafe_map.go", `mapiterinit\(`, "guestIterate("},
	}},
	{path: "github.com/fsnotify/fsnotify", added: "fsnotify.go.txt", hooks: watcherHooks},
	{path: "gopkg.in/fsnotify.v1", added: "fsnotify.go.txt", hooks: watcherHooks},
	{path: "golang.org/x/sys/unix", hooks: []hook{
		{"BytePtrFromString", "$1 = agent.Path($1)", required},
		{"Socket", "return -1, agent.Socket()", required},
		{"Getpid", "return 1", required},
		{"Kill", "return agent.Kill($1, int($2))", required},
	}},
}
