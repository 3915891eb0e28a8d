package direct

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	goruntime "runtime"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/reconsim/reconsim/sim/fault"
)

// These end a run whose input asks for, say, two billion replicas.
const mostCallsInReconcile, mostCallsInRun = 400, 4000

// Faults are those that a direct run can meet.
func Faults() (faults []fault.Fault) {
	for _, verb := range []string{"get", "list", "create", "update", "patch", "delete"} {
		for nth := 1; nth <= 4; nth++ {
			faults = append(faults, fault.Fault{Type: fault.Error, Verb: verb, Nth: nth})
			if verb != "get" && verb != "list" {
				faults = append(faults, fault.Fault{Type: fault.LostReply, Verb: verb, Nth: nth})
			}
			if verb == "update" {
				faults = append(faults, fault.Fault{Type: fault.Conflict, Verb: verb, Nth: nth})
			}
		}
	}
	return faults
}

// intercept takes the calls one at a time, and lets the run's faults strike them.
func (r *Runner) intercept(inner client.WithWatch) client.Client {
	type with = client.WithWatch
	return interceptor.NewClient(inner, interceptor.Funcs{
		Get: func(ctx context.Context, c with, key client.ObjectKey, o client.Object, options ...client.GetOption) error {
			return r.call("get", "", o, func() error {
				if r.get(key, o) {
					return nil
				}
				return c.Get(ctx, key, o, options...)
			})
		},
		List: func(ctx context.Context, c with, list client.ObjectList, options ...client.ListOption) error {
			return r.call("list", "", list, func() error { return c.List(ctx, list, options...) })
		},
		Create: func(ctx context.Context, c with, o client.Object, options ...client.CreateOption) error {
			return r.call("create", "", o, func() error { return c.Create(ctx, o, options...) })
		},
		Update: func(ctx context.Context, c with, o client.Object, options ...client.UpdateOption) error {
			return r.call("update", "", o, func() error {
				if r.write(o, "", nil, len(options)) {
					return nil
				}
				return c.Update(ctx, o, options...)
			})
		},
		Patch: func(ctx context.Context, c with, o client.Object, patch client.Patch, options ...client.PatchOption) error {
			return r.call("patch", "", o, func() error {
				if r.write(o, "", patch, len(options)) {
					return nil
				}
				return c.Patch(ctx, o, patch, options...)
			})
		},
		Apply: func(ctx context.Context, c with, o runtime.ApplyConfiguration, options ...client.ApplyOption) error {
			return r.call("patch", "", nil, func() error { return c.Apply(ctx, o, options...) })
		},
		Delete: func(ctx context.Context, c with, o client.Object, options ...client.DeleteOption) error {
			return r.call("delete", "", o, func() error { return c.Delete(ctx, o, options...) })
		},
		DeleteAllOf: func(ctx context.Context, c with, o client.Object, options ...client.DeleteAllOfOption) error {
			return r.call("delete", "", o, func() error { return c.DeleteAllOf(ctx, o, options...) })
		},
		SubResourceGet: func(ctx context.Context, c client.Client, sub string, o, into client.Object, options ...client.SubResourceGetOption) error {
			return r.call("get", sub, o, func() error { return c.SubResource(sub).Get(ctx, o, into, options...) })
		},
		SubResourceCreate: func(ctx context.Context, c client.Client, sub string, o, body client.Object, options ...client.SubResourceCreateOption) error {
			return r.call("create", sub, o, func() error { return c.SubResource(sub).Create(ctx, o, body, options...) })
		},
		SubResourceUpdate: func(ctx context.Context, c client.Client, sub string, o client.Object, options ...client.SubResourceUpdateOption) error {
			return r.call("update", sub, o, func() error {
				if r.write(o, sub, nil, len(options)) {
					return nil
				}
				return c.SubResource(sub).Update(ctx, o, options...)
			})
		},
		SubResourcePatch: func(ctx context.Context, c client.Client, sub string, o client.Object, patch client.Patch, options ...client.SubResourcePatchOption) error {
			return r.call("patch", sub, o, func() error {
				if r.write(o, sub, patch, len(options)) {
					return nil
				}
				return c.SubResource(sub).Patch(ctx, o, patch, options...)
			})
		},
	})
}

func (r *Runner) call(verb, subresource string, o runtime.Object, do func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	run := r.run
	if run.calls++; run.calls > run.lastCall {
		// An error would not do: a loop may log it and go on.
		goruntime.Goexit()
	}
	for i, f := range run.job.Faults {
		if f.Verb != "" && f.Verb != verb && (f.Verb != fault.Write || verb == "get" || verb == "list") {
			continue
		}
		if run.matches[i]++; f.Nth != 0 && run.matches[i] != f.Nth {
			continue
		}
		run.struck[i] = true
		run.strikes++
		what := verb
		if o != nil {
			what += " " + strings.TrimSpace(reflect.TypeOf(o).Elem().Name()+" "+subresource)
		}
		err := failure(f, o, do)
		run.tell("%s fails: %v", what, err)
		return err
	}
	return do()
}

func failure(f fault.Fault, o runtime.Object, do func() error) error {
	switch f.Type {
	case fault.Conflict:
		name := ""
		if object, ok := o.(metav1.Object); ok {
			name = object.GetName()
		}
		return apierrors.NewConflict(schema.GroupResource{}, name, errors.New("the object has been modified"))
	case fault.LostReply:
		if o != nil {
			// The caller never sees the reply, so its object stays as it was.
			sent := o.DeepCopyObject()
			defer reflect.ValueOf(o).Elem().Set(reflect.ValueOf(sent).Elem())
		}
		_ = do()
		return fmt.Errorf("the reply was lost: %w", io.ErrUnexpectedEOF)
	}
	switch f.Code {
	case 429:
		return apierrors.NewTooManyRequests("too many requests", 1)
	case 503:
		return apierrors.NewServiceUnavailable("the server is unavailable")
	}
	return apierrors.NewInternalError(errors.New("an injected fault"))
}
