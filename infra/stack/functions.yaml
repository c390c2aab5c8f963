# What app.py's decorators cannot say, merged over the functions and the API that Chalice makes from them.
# Nothing reserves concurrency, since an account whose limit is 10 would refuse that.
Globals:
  Function:
    LoggingConfig: { LogGroup: !Ref Logs, LogFormat: JSON, SystemLogLevel: WARN }
    Environment:
      Variables:
        KINGSCOURT_TABLE: !If [OwnsTable, !Ref Table, !Ref ExistingTable]
        KINGSCOURT_KEY: !If [OwnsKey, !GetAtt Key.Arn, !Ref ExistingKey]
        KINGSCOURT_QUEUE: !Ref Queue
        KINGSCOURT_SLOW_QUEUE: !Ref SlowQueue
        KINGSCOURT_MAIL_SET: !Ref MailSet
        KINGSCOURT_SOCKET_API: !Ref SocketApi
        KINGSCOURT_MAIL_FROM: !Sub '"${SenderName}" <${Sender}>'
        KINGSCOURT_PUBLIC_URL: !Ref PublicUrl
        KINGSCOURT_PROXIES: "1"
        KINGSCOURT_PROXY_SECRET: !Ref ProxySecret

Resources:
  RestAPI:
    Properties:
      Name: !Ref AWS::StackName
      OpenApiVersion: "2.0" # without it SAM adds a second stage, named Stage, which nothing throttles
      DefinitionBody:
        info: { title: !Ref AWS::StackName }
      MethodSettings:
        - { ResourcePath: /*, HttpMethod: "*", ThrottlingRateLimit: !Ref Rate, ThrottlingBurstLimit: !Ref Rate }

  APIHandler:
    Properties:
      Role: !GetAtt ApiRole.Arn
      MemorySize: 1769 # one whole vCPU, for the engine
      Timeout: 28 # API Gateway gives up at 29

  SocketHandler:
    Properties:
      Role: !GetAtt SocketRole.Arn
      MemorySize: 1024 # it mostly waits, but a cold one must answer a ping before the browser gives up
      Timeout: 15

  Worker:
    Properties:
      Role: !GetAtt WorkerRole.Arn
      MemorySize: 1769
      Timeout: 90
      RecursiveLoop: Allow # in a game between computers, each move queues the next
      Events:
        WorkerSqsEventSource:
          Properties:
            Queue: !GetAtt Queue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: { MaximumConcurrency: !FindInMap [Numbers, !Ref Workers, Most] }

  SlowWorker:
    Properties:
      Role: !GetAtt SlowWorkerRole.Arn
      MemorySize: 512 # it is paid for while it waits for a model
      Timeout: 330
      Environment:
        Variables:
          KINGSCOURT_WORKERS: !Ref Workers
      RecursiveLoop: Allow
      Events:
        SlowWorkerSqsEventSource:
          Properties:
            Queue: !GetAtt SlowQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: { MaximumConcurrency: !FindInMap [Numbers, !Ref Workers, Most] }

  Sweep:
    Properties:
      Role: !GetAtt SweepRole.Arn
      MemorySize: 512
      Timeout: 50
      EventInvokeConfig: { MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60 } # the next sweep is the retry

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${AWS::StackName}
      RetentionInDays: 30

Outputs:
  Memory:
    Value: !Ref Memory
