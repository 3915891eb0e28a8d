// Command plain is a controller on client-go alone. For each ConfigMap with the label "pod" it runs
// a command in that pod, and keeps the output in an annotation. The flag -flaw plants a bug in it.
package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes/scheme"
	typed "k8s.io/client-go/kubernetes/typed/core/v1"
	listers "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/workqueue"
)

var flaw = flag.String("flaw", "", "")

type controller struct {
	config *rest.Config
	client *typed.CoreV1Client
	lister listers.ConfigMapLister
	queue  workqueue.TypedRateLimitingInterface[cache.ObjectName]
}

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	utilruntime.Must(err)
	c := &controller{config: config, client: typed.NewForConfigOrDie(config),
		queue: workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[cache.ObjectName]())}
	source := cache.NewListWatchFromClient(c.client.RESTClient(), "configmaps", "default", fields.Everything())
	informer := cache.NewSharedIndexInformer(source, &corev1.ConfigMap{}, 0, cache.Indexers{})
	c.lister = listers.NewConfigMapLister(informer.GetIndexer())
	changed := func(object any) {
		name := cache.MetaObjectToName(object.(*corev1.ConfigMap))
		switch *flaw {
		case "slow-loop":
			c.queue.AddAfter(name, time.Second)
		case "no-queue":
			utilruntime.HandleError(c.sync(ctx, name))
		default:
			c.queue.Add(name)
		}
	}
	_, err = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: changed, UpdateFunc: func(_, object any) { changed(object) }})
	utilruntime.Must(err)
	go informer.RunWithContext(ctx)
	cache.WaitForCacheSync(ctx.Done(), informer.HasSynced)
	for range 4 {
		go c.work(ctx)
	}
	<-ctx.Done()
}

func (c *controller) work(ctx context.Context) {
	for {
		name, _ := c.queue.Get()
		err := c.sync(ctx, name)
		c.queue.Done(name)
		if err == nil {
			c.queue.Forget(name)
			continue
		}
		utilruntime.HandleError(err)
		c.queue.AddRateLimited(name)
	}
}

func (c *controller) sync(ctx context.Context, name cache.ObjectName) error {
	cached, err := c.lister.ConfigMaps(name.Namespace).Get(name.Name)
	if apierrors.IsNotFound(err) || cached.Labels["pod"] == "" {
		return nil
	}
	if cached.Labels["say"] == "crash" {
		panic("told to crash")
	}
	output, err := c.uptime(ctx, name.Namespace, cached.Labels["pod"])
	switch *flaw {
	case "loop", "slow-loop":
		output = time.Now().String()
	case "real-time":
		file, _ := os.Stat("/etc/hosts")
		output = file.ModTime().String()
	case "failure":
		err = errors.New("the moon is in the wrong phase")
	}
	if err != nil || cached.Annotations["uptime"] == output {
		return err
	}
	changed := cached.DeepCopy()
	metav1.SetMetaDataAnnotation(&changed.ObjectMeta, "uptime", output)
	_, err = c.client.ConfigMaps(name.Namespace).Update(ctx, changed, metav1.UpdateOptions{})
	return err
}

func (c *controller) uptime(ctx context.Context, namespace, pod string) (string, error) {
	request := c.client.RESTClient().Post().Namespace(namespace).Resource("pods").Name(pod).SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{Command: []string{"uptime"}, Stdout: true}, scheme.ParameterCodec)
	executor, err := remotecommand.NewSPDYExecutor(c.config, "POST", request.URL())
	if err != nil {
		return "", err
	}
	var output strings.Builder
	err = executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: &output})
	return output.String(), err
}
