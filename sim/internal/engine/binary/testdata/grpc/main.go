// Command grpc asks a server for the health of each service that its arguments name.
package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
)

func main() {
	connection, err := grpc.Dial("db.example:9000", grpc.WithBlock(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		panic(err)
	}
	for _, name := range os.Args[1:] {
		reply, err := health.NewHealthClient(connection).Check(context.Background(), &health.HealthCheckRequest{Service: name})
		fmt.Println(name, "is", reply.GetStatus(), "with", status.Code(err))
	}
	time.Sleep(time.Hour)
}
