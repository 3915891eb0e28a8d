package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
)

// PodExec does what client-go's executors do over a connection of their own, as one request.
func PodExec(ctx context.Context, url string, stdin io.Reader, stdout, stderr io.Writer) (exitCode int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, io.NopCloser(stdin))
	if err != nil {
		return 0, err
	}
	if stdin == nil {
		request.Body = nil
	}
	// The executor's own credentials are added on a connection that is never made, so it goes as the pod.
	token, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/token")
	request.Header.Set("Authorization", "Bearer "+string(token))
	response, err := new(http.Transport).RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	var answer struct {
		Stdout, Stderr string
		ExitCode       int
		// Message is that of the API server's refusal.
		Message string
	}
	if err = json.NewDecoder(response.Body).Decode(&answer); response.StatusCode != http.StatusOK {
		return 0, fmt.Errorf("unable to upgrade connection: %s", answer.Message)
	}
	if err == nil && stdout != nil {
		_, err = io.WriteString(stdout, answer.Stdout)
	}
	if err == nil && stderr != nil {
		_, err = io.WriteString(stderr, answer.Stderr)
	}
	return answer.ExitCode, err
}
