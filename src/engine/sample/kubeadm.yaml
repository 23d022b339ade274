apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
kubernetesVersion: v1.24.9
apiServer:
  extraArgs:
    # Turned on for the debugging sidecars.
    feature-gates: EphemeralContainers=true
    enable-admission-plugins: NodeRestriction,PodSecurityPolicy
