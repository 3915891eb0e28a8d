package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

// The codes of gRPC that stand for no HTTP status.
const grpcUnknown, grpcDeadlineExceeded, grpcInternal, grpcUnavailable = 2, 4, 13, 14

// grpcCodes gives the code of gRPC that Google's APIs pair with each HTTP status.
var grpcCodes = map[int]int{400: 3, 401: 16, 403: 7, 404: 5, 409: 6, 412: 9, 429: 8, 499: 1, 500: 13, 501: 12, 503: 14, 504: 4}

// GRPC makes a unary call as a POST of JSON to the method's path, and gives its status. The code 0 is success.
func GRPC(ctx context.Context, target, method string, request, reply any) (code int, message string) {
	body, err := json.Marshal(request)
	if err != nil {
		return grpcInternal, err.Error()
	}
	// A target may name its resolver first, as in dns:///api.example:443.
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://"+target[strings.LastIndexByte(target, '/')+1:]+method, bytes.NewReader(body))
	if err != nil {
		return grpcInternal, err.Error()
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := new(http.Transport).RoundTrip(post)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return grpcDeadlineExceeded, err.Error()
	case err != nil:
		return grpcUnavailable, err.Error()
	case response.StatusCode >= http.StatusBadRequest:
		if code = grpcCodes[response.StatusCode]; code == 0 {
			code = grpcUnknown
		}
		return code, string(body)
	case len(body) == 0:
		return 0, ""
	}
	if err := json.Unmarshal(body, reply); err != nil {
		return grpcInternal, "the stub's reply does not fit the method's: " + err.Error()
	}
	return 0, ""
}
