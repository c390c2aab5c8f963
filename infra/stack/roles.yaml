# One role a function. None may scan the table, and only the worker may send mail.
Resources:
  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: &lambda
        Version: "2012-10-17"
        Statement:
          - { Effect: Allow, Principal: { Service: lambda.amazonaws.com }, Action: "sts:AssumeRole" }
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - &log
                Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt Logs.Arn
              - &store
                Effect: Allow
                Action: # a transaction is allowed by the actions in it
                  - dynamodb:BatchGetItem
                  - dynamodb:Query
                  - dynamodb:PutItem
                  - dynamodb:DeleteItem
                  - dynamodb:ConditionCheckItem
                Resource: &table !If
                  - OwnsTable
                  - !GetAtt Table.Arn
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTable}
              - &dispatch
                Effect: Allow
                Action: sqs:SendMessage* # AWS has one such action; the emulator has another for a batch
                Resource: [!GetAtt Queue.Arn, !GetAtt SlowQueue.Arn]
              - &update
                Effect: Allow
                Action: execute-api:ManageConnections
                Resource: # to send, and to close
                  - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/ws/POST/@connections/*
                  - !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/ws/DELETE/@connections/*
              - Effect: Allow
                Action: [kms:Encrypt, kms:Decrypt] # it lists a provider's models with the player's key
                Resource: &key !If [OwnsKey, !GetAtt Key.Arn, !Ref ExistingKey]

  SocketRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      Policies:
        - PolicyName: sockets
          PolicyDocument:
            Version: "2012-10-17"
            Statement: [*log, *store, *dispatch, *update]

  WorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      Policies:
        - PolicyName: worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - *log
              - *store
              - *dispatch
              - *update
              - Effect: Allow
                Action: &receive [sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt Queue.Arn
              - &decrypt
                Effect: Allow
                Action: kms:Decrypt
                Resource: *key
              - Effect: Allow
                Action: ses:SendRawEmail
                Resource: "*" # in its sandbox SES asks about the recipient's identity too, so the condition names the sender
                Condition:
                  StringLikeIfExists: # the key always exists on AWS, but not on the emulator
                    ses:FromAddress: [!Ref Sender, !Sub "*<${Sender}>"]

  SlowWorkerRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      Policies:
        - PolicyName: slow-worker
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - *log
              - *store
              - *dispatch
              - *update
              - *decrypt
              - Effect: Allow
                Action: *receive
                Resource: !GetAtt SlowQueue.Arn

  SweepRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument: *lambda
      Policies:
        - PolicyName: sweep
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - *log
              - *dispatch
              - Effect: Allow
                Action: dynamodb:Query
                Resource: *table
                Condition:
                  ForAllValues:StringLike:
                    dynamodb:LeadingKeys: ["DUE#*"]
              - Effect: Allow # the heartbeat
                Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
                Resource: *table
                Condition:
                  ForAllValues:StringEquals:
                    dynamodb:LeadingKeys: [SITE]
