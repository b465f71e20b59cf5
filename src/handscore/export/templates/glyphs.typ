#for sign in json(bytes(sys.inputs.data)) [#sign ]
