Resources:
  Alarms:
    Type: AWS::SNS::Topic

  AlarmMail:
    Type: AWS::SNS::Subscription
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref Operator

  LoggedErrors:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref Logs
      FilterPattern: '{ $.level = "ERROR" }'
      MetricTransformations:
        - { MetricNamespace: !Ref AWS::StackName, MetricName: LoggedErrors, MetricValue: "1" }

  ErrorAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: &any
        Statistic: Sum
        Period: 300
        EvaluationPeriods: 1
        ComparisonOperator: GreaterThanOrEqualToThreshold
        Threshold: 1
        TreatMissingData: notBreaching
        AlarmActions: [!Ref Alarms]
      AlarmDescription: !Sub A request or a job failed, or a job was given up as a dead letter. See the log group ${Logs}.
      Namespace: !Ref AWS::StackName
      MetricName: LoggedErrors

  ApiAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *any
      AlarmDescription: The API is failing, or the account's Lambda concurrency is used up.
      Namespace: AWS/ApiGateway
      MetricName: 5XXError
      Dimensions: [{ Name: ApiName, Value: !Ref AWS::StackName }]
      Threshold: 10 # a few 503s are ordinary, and callers send those requests again

  SocketAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *any
      AlarmDescription: The sockets' function is failing or throttled, so browsers are polling instead.
      Namespace: AWS/ApiGateway
      MetricName: ExecutionError
      Dimensions: [{ Name: ApiId, Value: !Ref SocketApi }]
      Threshold: 10

  SocketRefusalAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *any
      AlarmDescription: The sockets' function is answering with errors, so browsers are polling instead.
      Namespace: AWS/ApiGateway
      MetricName: IntegrationError
      Dimensions: [{ Name: ApiId, Value: !Ref SocketApi }]
      Threshold: 50 # this also counts 4xx, such as the stale ticket of a phone that has just woken

  WorkerAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: &crashes
        <<: *any
        Namespace: AWS/Lambda
        MetricName: Errors
      AlarmDescription: The worker crashed or timed out.
      Dimensions: [{ Name: FunctionName, Value: !Ref Worker }]

  SlowWorkerAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *crashes
      AlarmDescription: The worker that asks models for moves crashed or timed out.
      Dimensions: [{ Name: FunctionName, Value: !Ref SlowWorker }]

  SweepAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *crashes
      AlarmDescription: The sweep is failing, so clocks and mail are late.
      Dimensions: [{ Name: FunctionName, Value: !Ref Sweep }]
      Threshold: 3

  BacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: &backlog
        <<: *any
        Namespace: AWS/SQS
        MetricName: ApproximateAgeOfOldestMessage
        Statistic: Maximum
        Threshold: 900
      AlarmDescription: Jobs have waited a quarter of an hour. Deploy again with more --workers.
      Dimensions: [{ Name: QueueName, Value: !GetAtt Queue.QueueName }]

  SlowBacklogAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *backlog
      Threshold: 2400 # longer than one failed message stays hidden, which counts as waiting
      AlarmDescription: Models' moves have waited 40 minutes. Deploy again with more --workers.
      Dimensions: [{ Name: QueueName, Value: !GetAtt SlowQueue.QueueName }]

  DeadLetterAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      <<: *any
      AlarmDescription: The workers failed five times on a message. Its job is not lost. Read the log, then purge the queue.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{ Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName }]
      Statistic: Maximum

  # `deploy` takes it out, and makes it by infra/budget.py.
  # It has no name, because a change of address replaces it, and two cannot share one.
  MonthlyBudget:
    Type: AWS::Budgets::Budget
    Condition: HasBudget
    Properties:
      Budget:
        BudgetType: COST
        TimeUnit: MONTHLY
        BudgetLimit: { Amount: !Ref Budget, Unit: USD }
        CostTypes: { IncludeCredit: false }
      NotificationsWithSubscribers:
        - Notification: { NotificationType: ACTUAL, ComparisonOperator: GREATER_THAN, Threshold: 80 }
          Subscribers: &operator [{ SubscriptionType: EMAIL, Address: !Ref Operator }]
        - Notification: { NotificationType: FORECASTED, ComparisonOperator: GREATER_THAN, Threshold: 100 }
          Subscribers: *operator
